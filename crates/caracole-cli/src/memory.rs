//! The memory that a command may use.

use crate::console::tell;
use caracole::budget::Reservation;
use caracole::text::grouped;
use caracole::{Budget, Result};
use std::sync::LazyLock;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The program itself, its threads, and the small buffers that nothing reserves.
const PROGRAM_BYTES: u64 = 16 << 20;
/// Code that is built for debugging is that much larger.
const DEBUG_CODE_BYTES: u64 = if cfg!(debug_assertions) { 6 << 20 } else { 0 };
const LEAST_BYTES: u64 = 2 * PROGRAM_BYTES;
/// For a system that will not say what it has.
const ASSUMED_BYTES: u64 = 4 << 30;

/// Reads `500M`, `1.5 GB` or `4GiB`. As for Slurm and systemd, the units are powers of 1,024.
pub fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let prefixes = ["", "k", "m", "g", "t"];
    let power = prefixes.iter().position(|prefix| ["", "b", "ib"].iter().any(|end| unit == format!("{prefix}{end}")));
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) => match (number * 1024f64.powi(power as i32)) as u64 {
            bytes @ LEAST_BYTES.. => Ok(bytes),
            _ => Err("it must be at least 32M"),
        },
        _ => Err("write a size like 500M or 4G"),
    }
}

/// All that the machine has, or that this process's control group allows if that is less.
fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let own = sysinfo::get_current_pid().ok();
    let only_its_name = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(own.as_slice()), false, only_its_name);
    let of_job = own.and_then(|own| system.process(own)?.cgroup_limits());
    // A container may see its own group only as the root.
    let limits = of_job.into_iter().chain(system.cgroup_limits()).map(|limits| limits.total_memory);
    limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// What `ulimit -v` or `ulimit -d` leaves this process, if either is set.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    // The columns of this file that count against each, in pages.
    let left = |(resource, column): (Resource, usize)| {
        let limit = getrlimit(resource).current?;
        let taken = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
        let pages: u64 = taken.split(' ').nth(column).and_then(|pages| pages.parse().ok()).unwrap_or(0);
        Some(limit.saturating_sub(pages * rustix::param::page_size() as u64))
    };
    let bytes = [(Resource::As, 0), (Resource::Data, 5)].into_iter().filter_map(left).min()?;
    share_one_heap();
    // Rounding keeps the budget the same from one of Python's calls to the next.
    Some(bytes / PROGRAM_BYTES * PROGRAM_BYTES)
}

/// Other systems do not enforce these limits, or are found out when memory is reserved.
#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

/// glibc would otherwise set aside 64 MB of address space for each thread.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn share_one_heap() {
    // SAFETY: it takes two integers, and sets a number under the allocator's own lock.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// All that the machine or the job has.
pub fn machine_memory() -> Option<u64> {
    static AVAILABLE: LazyLock<Option<u64>> = LazyLock::new(available);
    *AVAILABLE
}

/// The bytes that work may take: those that are asked for, up to all that this process can still have, or else three
/// quarters of that.
pub fn memory_limit(asked: Option<u64>) -> u64 {
    let most = machine_memory().into_iter().chain(address_space()).min();
    match asked {
        Some(asked) => asked.min(most.unwrap_or(asked)),
        None => most.map_or(ASSUMED_BYTES, |bytes| bytes / 4 * 3),
    }
}

/// The command's budget.
pub fn budget(asked: Option<u64>) -> Budget {
    let budget = Budget::new(memory_limit(asked));
    if asked.is_some_and(|asked| asked > budget.memory()) {
        let megabytes = grouped(budget.memory() >> 20);
        tell(format!("--memory is above the {megabytes} MB that this machine or job has, so that is the budget."));
    }
    budget
}

pub fn reserve_program(budget: &Budget) -> Result<Reservation> {
    // The least budget has to leave as much for the work in any build.
    let debug_code = DEBUG_CODE_BYTES.min(budget.memory().saturating_sub(LEAST_BYTES));
    budget.reserve("the program itself", PROGRAM_BYTES + debug_code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_as_people_type_them() {
        for text in ["1536M", "1.5G", "1.5 gb", "1536MiB", " 1572864k ", "1610612736", "1.610612736e9"] {
            assert_eq!(parse_memory(text), Ok(1536 << 20), "{text}");
        }
        for text in ["", "500", "31M", "-4G", "lots", "4X", "nan", "1,5G"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }
}
