//! The most that each workload holds on the heap at once. Counting slows the allocator, so this times nothing.

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    vedette::workloads(&mut |name, once| {
        let before = HEAP.current_usage_as_mb();
        HEAP.reset_peak_usage();
        once();
        println!("{name:<60} {:>7.2} MB", HEAP.peak_usage_as_mb() - before);
    });
}
