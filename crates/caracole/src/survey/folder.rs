//! A survey's folder. Each game has files of its own, which appear whole, so shards never meet and a killed
//! run loses only the games in play. The tables and the page are made from those files.

use super::plan::{GAMES, SurveyPlan};
use super::record::GameRecord;
use super::{gallery, table};
use crate::budget::Budget;
use crate::error::refuse;
use crate::error::{Error, Result};
use crate::output::{OutputFile, unwritable};
use crate::picture::Colouring;
use crate::rules::Game;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A record, with its rows in the tables and its card on the page.
const BYTES_PER_ARMY_OF_A_RECORD: u64 = 2048;
const MOST_SETTINGS_BYTES: u64 = 1 << 20;

fn unreadable(path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::input(format!("cannot read {}", path.display())).because(cause)
}

/// Some cluster file systems have none, and NFS has its own way of saying so.
fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOLCK) {
        return true;
    }
    error.kind() == io::ErrorKind::Unsupported
}

pub struct Folder {
    path: PathBuf,
    pub plan: SurveyPlan,
}

impl Folder {
    /// Makes the folder, or takes up the same survey in it.
    pub fn open(path: &Path, plan: SurveyPlan) -> Result<Folder> {
        let settings = path.join("survey.json");
        let has_games = path.join(GAMES).read_dir().into_iter().flatten().flatten().any(|entry| entry.path().is_file());
        let taken = ["index.html", "games.csv", "games.jsonl"].into_iter().find(|name| path.join(name).exists());
        let taken = taken.or(has_games.then_some("files in games"));
        if let Some(name) = taken.filter(|_| !settings.exists()) {
            refuse!("{} has {name}, which no survey wrote; choose another folder", path.display());
        }
        fs::create_dir_all(path.join(GAMES)).map_err(|error| unwritable(path, error))?;
        let mut folder = Folder { path: path.into(), plan };
        let _lock = folder.lock()?;
        if !settings.exists() {
            folder.write("survey.json", folder.plan.to_json().as_bytes())?;
        }
        let found = read_plan(path)?;
        if !found.is_like(&folder.plan) {
            refuse!("{} holds a different survey ({}); choose another folder", path.display(), found.arguments());
        } else if found.count() < folder.plan.count() {
            folder.write("survey.json", folder.plan.to_json().as_bytes())?;
        } else {
            folder.plan = found;
        }
        Ok(folder)
    }

    /// Held until it is dropped, or the process ends.
    fn lock(&self) -> Result<File> {
        // Windows locks only a file that is open to read or to write.
        let opened = File::options().write(true).create(true).truncate(false).open(self.path.join(".lock"));
        let file = opened.map_err(|error| unwritable(&self.path, error))?;
        match file.lock() {
            // Without locks the tables may lag, until the survey is run once more.
            Err(error) if !has_no_locks(&error) => Err(unwritable(&self.path, format!("it cannot be locked: {error}"))),
            _ => Ok(file),
        }
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        OutputFile::write_whole(self.path.join(name), contents)
    }

    fn record(&self, index: u64) -> Option<GameRecord> {
        serde_json::from_slice(&fs::read(self.path.join(format!("{}.json", self.plan.stem(index)))).ok()?).ok()
    }

    /// A game that has no class, or has lost a file, is played again.
    pub fn is_done(&self, index: u64) -> bool {
        self.record(index).is_some_and(|record| {
            let mut files = record.picture.iter().chain(&record.proof);
            record.is_classed() && files.all(|name| self.path.join(name).is_file())
        })
    }

    /// Plays a game and saves its record, which says so if it failed.
    pub fn survey(&self, index: u64, colouring: Colouring, budget: &Budget) -> Result<GameRecord> {
        let mut record = GameRecord::blank(&self.plan, index)?;
        let save = |ending: &str, contents: &[u8]| {
            let name = self.plan.stem(index) + ending;
            self.write(&name, contents).map(|()| name)
        };
        if let Err(error) = record.fill(&self.plan, colouring, budget, &save) {
            budget.check()?;
            record = GameRecord { error: Some(error.to_string()), ..GameRecord::blank(&self.plan, index)? };
        }
        save(".json", format!("{}\n", serde_json::json!(record)).as_bytes())?;
        Ok(record)
    }

    /// Rewrites the tables and the page from every record so far, whoever made it.
    pub fn publish(&self, explorer_url: Option<&str>, budget: &Budget) -> Result<Vec<GameRecord>> {
        let _lock = self.lock()?;
        let names = fs::read_dir(self.path.join(GAMES)).map_err(|error| unreadable(&self.path, error))?;
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.split('-').next()?.parse::<u64>().ok();
        let numbers: std::collections::BTreeSet<u64> = names.filter_map(|entry| number(entry.ok()?)).collect();
        let bytes = numbers.len() as u64 * u64::from(self.plan.armies + 1) * BYTES_PER_ARMY_OF_A_RECORD;
        let _memory = budget.reserve("making the tables and the page of that many games", bytes)?;
        let records: Vec<GameRecord> =
            numbers.iter().filter_map(|number| self.record(number.checked_sub(1)?)).collect();
        self.write("games.jsonl", table::json_lines(&records).as_bytes())?;
        self.write("games.csv", &table::csv(&self.plan, &records)?)?;
        self.write("index.html", gallery::html(&self.plan, &records, explorer_url).as_bytes())?;
        Ok(records)
    }
}

fn read_plan(folder: &Path) -> Result<SurveyPlan> {
    let path = folder.join("survey.json");
    let mut json = Vec::new();
    let read = File::open(&path).and_then(|file| file.take(MOST_SETTINGS_BYTES).read_to_end(&mut json));
    read.map_err(|error| unreadable(&path, error))?;
    SurveyPlan::from_json(&json).map_err(|cause| unreadable(&path, cause))
}

/// The radius of the survey that a folder holds, if it holds one.
pub fn radius_in(folder: &Path) -> Option<u64> {
    read_plan(folder).ok().map(|plan| plan.radius)
}

/// Refuses a folder that is not a survey's.
pub fn check(folder: &Path) -> Result<()> {
    if !folder.join("survey.json").is_file() {
        refuse!("{} is a folder, but not one that a survey wrote", folder.display());
    }
    read_plan(folder).map(drop)
}

/// A file that lies in the folder itself, and is no link to another.
fn read_inside(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let inside = folder.canonicalize().ok()?.join(name);
    fs::read(inside.canonicalize().ok().filter(|real| *real == inside)?).ok()
}

fn listed_records(folder: &Path) -> Vec<GameRecord> {
    let lines = read_inside(folder, "games.jsonl").unwrap_or_default();
    serde_json::Deserializer::from_slice(&lines).into_iter().map_while(Result::ok).collect()
}

/// The proof file that the survey saved for a game's rules, if it did. It has not been checked.
pub fn certificate(folder: &Path, game: &Game) -> Option<Vec<u8>> {
    let plan = read_plan(folder).ok()?;
    let proved = listed_records(folder).into_iter().filter(|record| record.proof.is_some());
    let mut indices = proved.filter_map(|record| record.number.checked_sub(1));
    let index = indices.find(|&index| plan.game(index).is_ok_and(|own| own.rules() == game.rules()))?;
    read_inside(folder, &format!("{}-proof.json", plan.stem(index)))
}

/// A file of the survey's own, and nothing else that lies in its folder. The page is made afresh, with links.
pub fn served(folder: &Path, name: &str, explorer_url: &str) -> Option<Vec<u8>> {
    let read = |name: &str| read_inside(folder, name);
    let plan = read_plan(folder).ok()?;
    if name == "index.html" {
        return Some(gallery::html(&plan, &listed_records(folder), Some(explorer_url)).into());
    } else if ["games.csv", "games.jsonl"].contains(&name) {
        return read(name);
    }
    let number: u64 = name.strip_prefix(GAMES)?.strip_prefix('/')?.split('-').next()?.parse().ok()?;
    let ending = name.strip_prefix(&plan.stem(number.checked_sub(1)?))?;
    [".png", ".json", "-proof.json"].contains(&ending).then(|| read(name))?
}
