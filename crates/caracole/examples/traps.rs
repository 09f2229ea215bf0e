//! Where is each small leaper trapped?
//!
//!     cargo run --release --example traps

use caracole::Budget;
use caracole::rules::WalkRules;
use caracole::walk::Walk;

fn main() -> Result<(), caracole::Error> {
    for (m, n) in (1..=5).flat_map(|n| (1..=n).map(move |m| (m, n))) {
        let mut walk = Walk::new(&WalkRules::new(format!("{m},{n}").parse()?))?;
        walk.skip(1_000_000, &Budget::default())?;
        let outcome = if walk.is_trapped() { "is trapped on" } else { "is still going, on" };
        println!("({m},{n}) {outcome} {} after {} moves", walk.label(), walk.moves());
    }
    Ok(())
}
