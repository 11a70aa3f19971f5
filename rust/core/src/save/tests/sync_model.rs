//! Two computers play in one slot, while a sync tool acts between any two of their file operations.
//!
//! The tool passes on each file that a game writes or deletes, late and in any order. It also takes
//! files away for a while, puts a folder back as it once was, and leaves conflict copies.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::Mutex;

use super::*;
use crate::testing::{Random, for_seeds};

const REGIONS: usize = 5;

/// The number of the edit that was last made in each region.
type Marks = [Option<u8>; REGIONS];

struct Tool {
    disks: [Arc<MemoryDisk>; 2],
    random: Random,
    /// It acts before one operation in this many.
    rarity: usize,
    /// Every file that a game has written, and those of them that a game has deleted.
    written: BTreeMap<PathBuf, Vec<u8>>,
    deleted: BTreeSet<PathBuf>,
    /// What each folder held when the tool last looked, and at one earlier time.
    seen: [BTreeSet<PathBuf>; 2],
    earlier: [BTreeSet<PathBuf>; 2],
    /// Which computer wrote each file.
    authors: BTreeMap<PathBuf, usize>,
    /// How often it has taken a file that no game deleted from each folder.
    thefts: [usize; 2],
}

impl Tool {
    fn look(&mut self, computer: usize) {
        let mut files = self.disks[computer].files();
        assert!(files.keys().all(|path| !path.starts_with(slot_path("damaged"))));
        files.retain(|path, _| {
            let name = path.file_name().unwrap().to_str().unwrap();
            (name.ends_with(".manifest") || name.ends_with(".region")) && !name.contains("conflict")
        });
        for gone in self.seen[computer].iter().filter(|path| !files.contains_key(*path)) {
            assert_eq!(self.authors[gone], computer, "{gone:?} is the other computer's");
            self.deleted.insert(gone.clone());
        }
        self.seen[computer] = files.keys().cloned().collect();
        for (path, bytes) in files {
            self.authors.entry(path.clone()).or_insert(computer);
            assert!(*self.written.entry(path).or_insert(bytes.clone()) == bytes);
        }
    }

    fn set(&mut self, computer: usize, path: &Path, is_present: bool) {
        self.disks[computer].put(path, is_present.then(|| &self.written[path][..]));
        if is_present {
            self.seen[computer].insert(path.into());
        } else if self.seen[computer].remove(path) && !self.deleted.contains(path) {
            self.thefts[computer] += 1;
        }
    }

    /// Brings these files up to date, each with a chance of one in `odds`.
    fn deliver(&mut self, computer: usize, odds: usize) {
        for path in self.written.keys().cloned().collect::<Vec<_>>() {
            let is_due = self.seen[computer].contains(&path) == self.deleted.contains(&path);
            if is_due && self.random.one_in(odds) {
                self.set(computer, &path, !self.deleted.contains(&path));
            }
        }
    }

    fn meddle(&mut self) {
        if !self.random.one_in(self.rarity) {
            return;
        }
        (0..2).for_each(|computer| self.look(computer));
        let computer = self.random.below(2);
        let present: Vec<_> = self.seen[computer].iter().cloned().collect();
        let any = present.get(self.random.below(present.len().max(1))).cloned();
        match (self.random.below(16), any) {
            (0..3, Some(path)) => self.set(computer, &path, false),
            (3, Some(path)) => {
                self.disks[computer].put(&path.with_extension("conflict.manifest"), Some(&[1]));
            }
            (4, _) => self.earlier[computer] = self.seen[computer].clone(),
            (5, _) => {
                let earlier = self.earlier[computer].clone();
                for path in present.iter().chain(&earlier) {
                    self.set(computer, path, earlier.contains(path));
                }
            }
            (odds, _) => self.deliver(computer, 1 + odds % 3),
        }
    }
}

struct Player {
    disk: Arc<MemoryDisk>,
    world: Option<World>,
    /// Its last save that returned OK: its number, and its marks if it had no region to report as lost.
    last_save: Option<(u8, Option<Marks>)>,
}

fn cell(region: usize) -> Cell {
    Cell::new(256 * region as i32, 50, 0)
}

fn marks(world: &mut World) -> Marks {
    std::array::from_fn(|region| world.block_data(cell(region)).unwrap().map(|data| data[0]))
}

/// The numbers of this save and of all that it grew from.
fn ancestry(world: &World) -> Vec<u8> {
    world.save_summary().map_or(Vec::new(), |summary| summary.to_vec())
}

struct Model {
    tool: Arc<Mutex<Tool>>,
    players: [Player; 2],
    /// What each save that returned OK was meant to hold, and for each player what the open world should.
    saves: BTreeMap<u8, Marks>,
    expected: [Marks; 2],
    /// Whether each player has been told of anything since opening, and of a lost region.
    told: [String; 2],
    /// For each player, the saves whose loss it has been told of.
    excused: [BTreeSet<u8>; 2],
    counts: BTreeMap<&'static str, usize>,
}

impl Model {
    fn new(random: &mut Random) -> Self {
        let disks = ["desktop", "laptop"].map(MemoryDisk::of_computer);
        let tool = Arc::new(Mutex::new(Tool {
            disks: disks.clone(),
            random: Random::new(random.next()),
            rarity: random.pick(&[8, 40, 200]),
            written: BTreeMap::new(),
            deleted: BTreeSet::new(),
            seen: Default::default(),
            earlier: Default::default(),
            authors: BTreeMap::new(),
            thefts: [0; 2],
        }));
        for disk in &disks {
            let tool = tool.clone();
            disk.set_meddler(Some(Box::new(move || tool.lock().meddle())));
        }
        Self {
            tool,
            players: disks.map(|disk| Player { disk, world: None, last_save: None }),
            saves: BTreeMap::new(),
            expected: Default::default(),
            told: Default::default(),
            excused: Default::default(),
            counts: BTreeMap::new(),
        }
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn open(&mut self, computer: usize) {
        let player = &mut self.players[computer];
        player.world = None;
        let Ok(mut world) = open(&folder_on(&player.disk), SLOT) else {
            return self.count("refused");
        };
        self.told[computer] = recoveries(&mut world).concat();
        let ancestry = ancestry(&world);
        self.expected[computer] = ancestry.last().map_or([None; REGIONS], |last| self.saves[last]);
        if let Some((last, _)) = player.last_save.filter(|(last, _)| !ancestry.contains(last)) {
            let is_news = self.excused[computer].insert(last);
            assert!(!is_news || !self.told[computer].is_empty(), "save {last} went without a word");
            *self.counts.entry("passed over").or_default() += 1;
        }
        player.world = Some(world);
    }

    /// Each region is as it should be, or has been reported as lost.
    fn read(&mut self, computer: usize, region: usize) {
        let Some(world) = &mut self.players[computer].world else { return };
        let found = world.block_data(cell(region)).unwrap().map(|data| data[0]);
        self.told[computer] += &recoveries(world).concat();
        let loss = format!("x {} to {}, z 0 to 255 are lost", 256 * region, 256 * region + 255);
        if found != self.expected[computer][region] {
            assert!(found.is_none() && self.told[computer].contains(&loss));
            self.count("lost region");
        }
    }

    fn edit_and_save(&mut self, computer: usize, region: usize, number: u8) {
        let Player { disk, world: Some(world), last_save } = &mut self.players[computer] else {
            return;
        };
        if world.apply(Edit::BlockData(cell(region), Some([number].into()))).is_ok() {
            self.expected[computer][region] = Some(number);
        }
        world.set_save_summary(Some([ancestry(world), vec![number]].concat().into())).unwrap();
        self.saves.insert(number, self.expected[computer]);
        let thefts = self.tool.lock().thefts[computer];
        let is_saved = world.save_now(SaveKind::Manual).is_ok();
        self.told[computer] += &recoveries(world).concat();
        if !is_saved {
            assert_ne!(self.tool.lock().thefts[computer], thefts, "a save failed for no reason");
            return self.count("failed");
        }
        let is_whole = !self.told[computer].contains("are lost");
        *last_save = Some((number, is_whole.then_some(self.expected[computer])));

        // Unless the tool has struck again, the save can be opened this very moment.
        if is_whole && self.tool.lock().thefts[computer] == thefts {
            assert_eq!(restored(&disk.copy(), number), Some(self.expected[computer]));
            self.count("saved");
        }
    }

    fn finish(mut self) -> BTreeMap<&'static str, usize> {
        for player in &mut self.players {
            player.disk.set_meddler(None);
            player.world = None;
        }
        let mut tool = self.tool.lock();
        (0..2).for_each(|computer| tool.look(computer));
        (0..2).for_each(|computer| tool.deliver(computer, 1));
        for (number, marks) in self.players.iter().filter_map(|player| player.last_save) {
            for disk in &tool.disks {
                let found = restored(&disk.copy(), number);
                assert!(
                    found.is_some() && marks.is_none_or(|marks| found == Some(marks)),
                    "save {number} has {found:?}, not {marks:?}"
                );
            }
        }
        drop(tool);
        self.counts
    }
}

/// The marks of a save, which is opened as a player would: at once, or else through the backups.
fn restored(disk: &Arc<MemoryDisk>, number: u8) -> Option<Marks> {
    let folder = folder_on(disk);
    let is_it = |save: &SaveInfo| save.summary.as_ref().and_then(|all| all.last()) == Some(&number);
    // An attempt that had to be repeated is a backup with the same number.
    let is_newest = folder.list().unwrap()[0].newest.as_ref().is_ok_and(is_it);
    if !is_newest && let Some(backup) = folder.backups(SLOT).unwrap().into_iter().find(is_it) {
        folder.restore(SLOT, backup.id).unwrap();
    }
    let mut world = open(&folder, SLOT).unwrap();
    (ancestry(&world).last() == Some(&number)).then(|| marks(&mut world))
}

#[test]
fn no_save_is_lost_without_a_report_and_both_last_saves_open_in_the_end() {
    let mut totals = BTreeMap::<_, usize>::new();
    for_seeds(200, |random| {
        let mut model = Model::new(random);
        for number in 0..90 {
            let (computer, region) = (random.below(2), random.below(REGIONS));
            match random.below(10) {
                0..2 => model.open(computer),
                2 => model.players[computer].world = None,
                3..5 => model.read(computer, region),
                _ => {
                    let world = model.players[computer].world.as_mut();
                    world.into_iter().for_each(|world| world.set_backup_count(region % 3).unwrap());
                    model.edit_and_save(computer, region, number);
                }
            }
        }
        model
            .finish()
            .into_iter()
            .for_each(|(what, count)| *totals.entry(what).or_default() += count);
    });
    for what in ["saved", "failed", "refused", "passed over", "lost region"] {
        assert!(totals.get(what) > Some(&10), "{totals:?}");
    }
}
