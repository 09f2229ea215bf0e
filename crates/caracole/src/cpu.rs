//! Chooses vector instructions at run time. All of the library's `unsafe` is here.

/// A set of instructions that this processor is known to have: AVX2, or what every processor of the target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// Set only by [`Cpu::best`], after asking the processor.
    avx2: bool,
}

impl Cpu {
    /// The widest set at hand. The environment variable `CARACOLE_CPU=portable` declines it.
    pub fn best() -> Cpu {
        static BEST: std::sync::LazyLock<Cpu> = std::sync::LazyLock::new(|| Cpu {
            avx2: has_avx2() && std::env::var_os("CARACOLE_CPU").is_none_or(|name| name != "portable"),
        });
        *BEST
    }

    #[cfg(test)]
    pub fn available() -> Vec<Cpu> {
        let mut all = vec![Cpu { avx2: false }, Cpu::best()];
        all.dedup();
        all
    }

    #[cfg(test)]
    pub fn name(self) -> &'static str {
        if self.avx2 { "avx2" } else { "portable" }
    }

    /// Runs `work`, compiled for this set. Only code inlined into it gains, so mark it `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[allow(unsafe_code)]
            // SAFETY: `avx2` is set only when `has_avx2` found every feature that `with_avx2` enables.
            return unsafe { with_avx2(work) };
        }
        portably(work)
    }
}

#[inline(never)]
fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}
