//! Measuring memory.

/// The most memory that this process has had resident, on Linux. Earlier sections count too.
pub fn peak_bytes() -> Option<f64> {
    peak_bytes_of(std::process::id())
}

/// The same for any process that is running.
pub fn peak_bytes_of(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}
