//! How long each workload takes. `docs/performance.md` has the figures.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

fn main() {
    let quick = Criterion::default().sample_size(10).measurement_time(Duration::from_secs(1));
    let mut criterion = quick.warm_up_time(Duration::from_millis(200)).configure_from_args();
    vedette::workloads(&mut |name, once| {
        let (kind, of) = name.split_once('/').unwrap_or((name, ""));
        let mut group = criterion.benchmark_group(kind);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(of, |bencher| bencher.iter_custom(|times| (0..times).map(|_| once()).sum()));
        group.finish();
    });
}
