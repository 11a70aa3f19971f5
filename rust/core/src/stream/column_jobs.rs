//! The jobs of one kind that are out, at most one for each column.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::base::coords::ColumnPos;
use crate::base::deadline::Allowance;
use crate::base::workers::Pending;

/// Each job comes with its priority.
pub(super) type ColumnJobs<T> = FxHashMap<ColumnPos, (u32, Pending<T>)>;

/// Takes out the results that are ready, the most urgent first, for as long as `allowance` permits.
pub(super) fn take_finished<T>(
    jobs: &mut ColumnJobs<T>,
    allowance: &mut Allowance,
) -> impl Iterator<Item = (ColumnPos, T)> {
    let done = jobs.iter().filter(|(_, (_, job))| job.is_done());
    let mut done: Vec<_> = done.map(|(&at, &(priority, _))| (priority, at)).collect();
    done.sort_unstable_by_key(|&(priority, at)| (priority, at.0.to_array()));
    let permitted = done.into_iter().take_while(|_| allowance.permits(Duration::ZERO));
    permitted.filter_map(|(_, at)| Some((at, jobs.remove(&at)?.1.take()?)))
}
