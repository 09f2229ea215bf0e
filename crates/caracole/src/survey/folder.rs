//! A survey's folder. Each game has files of its own, which appear whole, so shards never meet and a killed
//! run loses only the games in play. The tables and the page are made from those files.
//!
//! Each record says how deep it goes, and is only ever replaced by one that goes deeper. `survey.json` says how deep they
//! all go, so a deepening that is abandoned binds no later run.

use super::plan::{GAMES, SurveyPlan};
use super::record::{GameRecord, PictureView, Verdict};
use super::task::{Findings, Task};
use super::{gallery, table};
use crate::budget::Budget;
use crate::error::refuse;
use crate::error::{Error, Result};
use crate::output::{OutputFile, unwritable};
use crate::rules::Game;
use crate::text::listed;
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

#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    /// What this run asks for.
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
        let differences = found.differences(&folder.plan);
        if !differences.is_empty() {
            refuse!("{} holds a different survey, with {}; choose another folder", path.display(), listed(differences));
        } else if found.count() < folder.plan.count() {
            folder.write("survey.json", SurveyPlan { sample: folder.plan.sample, ..found }.to_json().as_bytes())?;
        } else {
            folder.plan.sample = found.sample;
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
        GameRecord::from_json(&fs::read(self.file(index, ".json")).ok()?).filter(|record| record.number == index + 1)
    }

    fn file(&self, index: u64, ending: &str) -> PathBuf {
        self.path.join(self.plan.stem(index) + ending)
    }

    /// What a game lacks of the plan, or has lost. `view` is the one that its picture must have, if any.
    pub fn task(&self, index: u64, view: Option<PictureView>) -> Result<Option<Task>> {
        let earlier = self.record(index).filter(|record| record.error.is_none());
        let Some(earlier) = earlier else {
            let record = GameRecord::blank(&self.plan, index)?;
            let must_prove = !record.is_searched_for(&self.plan);
            let plan = self.plan.clone();
            return Ok(Some(Task { plan, record, view, must_measure: true, must_prove, old_proof: None }));
        };
        let proof = self.file(index, "-proof.json");
        let has_lost_proof = earlier.proof.is_some() && !proof.is_file();
        let must_prove = has_lost_proof || !earlier.is_searched_for(&self.plan);
        let has_picture = self.file(index, ".png").is_file() && view.is_none_or(|view| view == earlier.view);
        let must_measure = has_lost_proof || !has_picture || !earlier.is_measured_for(&self.plan);
        if !must_measure && !must_prove {
            return Ok(None);
        }

        let mut plan = self.plan.clone();
        plan.radius = plan.radius.max(earlier.radius);
        // A picture of the same cells keeps its view.
        let view = view.or((earlier.cells >= plan.cells()).then_some(earlier.view));
        let old_proof = earlier.proof.as_ref().filter(|_| must_prove).and_then(|_| fs::read_to_string(proof).ok());
        let record = match earlier.is_old() || has_lost_proof {
            true => {
                plan = plan.deepened_to(&read_plan(&self.path)?);
                GameRecord::blank(&plan, index)?
            }
            false => earlier,
        };
        Ok(Some(Task { plan, record, view, must_measure, must_prove, old_proof }))
    }

    /// Saves a game's files. It is an error if the game failed, which is recorded unless that would lose a result.
    pub fn keep(&self, findings: Findings) -> Result<()> {
        let index = findings.record.number - 1;
        let Err(error) = self.save(index, findings) else { return Ok(()) };
        if self.record(index).is_none_or(|earlier| earlier.class == Verdict::Failed) {
            let failed = GameRecord { error: Some(error.to_string()), ..GameRecord::blank(&self.plan, index)? };
            OutputFile::write_whole(self.file(index, ".json"), failed.to_json())?;
        }
        Err(error)
    }

    /// The record comes last, so that the files that it names are there.
    fn save(&self, index: u64, Findings { record, proof, png }: Findings) -> Result<()> {
        if let Some(cause) = record.error {
            return Err(Error::failed(cause));
        }
        if !png.is_empty() {
            OutputFile::write_whole(self.file(index, ".png"), png)?;
        }
        if let Some(proof) = proof {
            OutputFile::write_whole(self.file(index, "-proof.json"), proof)?;
        }
        OutputFile::write_whole(self.file(index, ".json"), record.to_json())
    }

    /// The deepest of the stored plan and this run's that all the records meet, or else the stored one.
    fn plan_met_by(&self, records: &[GameRecord]) -> Result<SurveyPlan> {
        let stored = read_plan(&self.path)?;
        let asked = SurveyPlan { sample: stored.sample, ..self.plan.clone() };
        let is_met = |plan: &SurveyPlan| {
            let mut sound = records.iter().filter(|record| record.class != Verdict::Failed).peekable();
            sound.peek().is_some() && sound.all(|it| it.is_measured_for(plan) && it.is_searched_for(plan))
        };
        Ok([stored.deepened_to(&asked), asked].into_iter().find(is_met).unwrap_or(stored))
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
        let plan = self.plan_met_by(&records)?;
        self.write("survey.json", plan.to_json().as_bytes())?;
        self.write("games.jsonl", table::json_lines(&records).as_bytes())?;
        self.write("games.csv", &table::csv(&plan, &records)?)?;
        self.write("index.html", gallery::html(&plan, &records, explorer_url).as_bytes())?;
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
pub(super) fn read_inside(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let inside = folder.canonicalize().ok()?.join(name);
    fs::read(inside.canonicalize().ok().filter(|real| *real == inside)?).ok()
}

fn listed_records(folder: &Path) -> Vec<GameRecord> {
    let lines = read_inside(folder, "games.jsonl").unwrap_or_default();
    lines.split(|&byte| byte == b'\n').map_while(GameRecord::from_json).collect()
}

/// The records in a survey's folder, in order, as its tables have them. They name their files from that folder.
pub fn records(folder: &Path) -> Result<Vec<GameRecord>> {
    check(folder)?;
    Ok(listed_records(folder))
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
