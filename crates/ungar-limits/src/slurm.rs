//! What Slurm has allotted to this process.

use crate::address_space::number_after;

/// The memory and the cores of a Slurm job on this node, as its environment states them.
///
/// Unless a cluster confines its jobs, the system shows a process the whole node, and a job that takes
/// more than its share harms its neighbours or is killed.
///
/// ```
/// use ungar_limits::{Limits, SlurmJob};
///
/// let limits = SlurmJob::current().bound(Limits::new());
/// assert!(limits.threads() >= 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlurmJob {
    memory: Option<u64>,
    cores: Option<u64>,
}

impl SlurmJob {
    /// Reads the environment. Outside a job, nothing is stated.
    ///
    /// The cores are `SLURM_CPUS_PER_TASK`, or else `SLURM_CPUS_ON_NODE`. The memory is
    /// `SLURM_MEM_PER_NODE`, or `SLURM_MEM_PER_CPU` for each core; if both are set, the lesser.
    /// A bare `srun` sets neither. Then it is `ulimit -m`, which Slurm sets and Linux does not enforce.
    pub fn current() -> Self {
        let resident = || {
            let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
            number_after("Max resident set", &limits)
        };
        Self::from_variables(|name| std::env::var(name).ok(), resident)
    }

    fn from_variables(
        variable: impl Fn(&str) -> Option<String>,
        resident: impl FnOnce() -> Option<u64>,
    ) -> Self {
        // Slurm counts memory in MiB, and writes 0 for all that the node has.
        let number = |name| variable(name)?.parse().ok().filter(|&n: &u64| n > 0);
        let cores = number("SLURM_CPUS_PER_TASK").or_else(|| number("SLURM_CPUS_ON_NODE"));
        let by_cores = number("SLURM_MEM_PER_CPU").map(|m| m.saturating_mul(cores.unwrap_or(1)));
        let mebibytes = by_cores
            .into_iter()
            .chain(number("SLURM_MEM_PER_NODE"))
            .min();
        let memory = mebibytes.map(|m| m.saturating_mul(1 << 20));
        let memory = memory.or_else(|| cores.and_then(|_| resident()));
        Self { memory, cores }
    }

    /// Returns the job's memory in bytes, if that is stated.
    pub fn memory(&self) -> Option<u64> {
        self.memory
    }

    /// Returns `limits` with no more threads than the job has cores, and with four fifths of the job's
    /// memory, which leaves room for the rest of the process. What is not stated is left as it is.
    pub fn bound(&self, mut limits: crate::Limits) -> crate::Limits {
        if let Some(cores) = self.cores.and_then(|cores| usize::try_from(cores).ok()) {
            let threads = limits.threads().min(cores);
            limits = limits.with_threads(threads);
        }
        match self.memory {
            Some(bytes) => limits.with_memory(bytes / 5 * 4),
            None => limits,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::SlurmJob;
    use crate::Limits;

    /// Returns the MiB and the threads that these variables leave of 4096 and 64.
    fn bound(variables: &[(&str, &str)]) -> (u64, usize) {
        let find = |name: &str| {
            variables
                .iter()
                .find(|(key, _)| name == format!("SLURM_{key}"))
        };
        let resident = || Some(find("SLURM_resident")?.1.parse::<u64>().ok()? << 20);
        let job = SlurmJob::from_variables(|name| Some(find(name)?.1.to_owned()), resident);
        let limits = job.bound(Limits::new().with_threads(64));
        (limits.memory() >> 20, limits.threads())
    }

    #[test]
    fn the_allotment_bounds_memory_and_threads() {
        assert_eq!(bound(&[]), (4096, 64));
        assert_eq!(
            bound(&[("MEM_PER_NODE", "0"), ("CPUS_PER_TASK", "x")]),
            (4096, 64)
        );
        assert_eq!(bound(&[("MEM_PER_NODE", "10000")]), (8000, 64));
        assert_eq!(bound(&[("MEM_PER_CPU", "500")]), (400, 64));
        assert_eq!(
            bound(&[("MEM_PER_CPU", "500"), ("CPUS_ON_NODE", "8")]),
            (3200, 8)
        );
        let task = [
            ("MEM_PER_CPU", "500"),
            ("CPUS_ON_NODE", "8"),
            ("CPUS_PER_TASK", "2"),
        ];
        assert_eq!(bound(&task), (800, 2));
        assert_eq!(bound(&[("CPUS_PER_TASK", "128")]), (4096, 64));
    }

    #[test]
    fn a_job_with_no_variable_for_its_memory_keeps_to_its_resident_limit() {
        let (cores, resident) = (("CPUS_ON_NODE", "2"), ("resident", "1000"));
        assert_eq!(bound(&[cores, resident]), (800, 2));
        assert_eq!(bound(&[cores, resident, ("MEM_PER_NODE", "500")]), (400, 2));
        assert_eq!(bound(&[resident]), (4096, 64));
    }
}
