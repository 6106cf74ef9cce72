//! The record of the machine, the version and the arguments.

use std::env;
use std::time::{Instant, SystemTime};

use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, System};

use super::plan::Plan;
use super::sweep::Ending;

pub struct Record {
    pub facts: Value,
    began: Instant,
}

impl Record {
    pub fn new(plan: &Plan) -> Self {
        let mut system = System::new().ok();
        if let Some(system) = &mut system {
            system.refresh_memory();
            system.refresh_cpu_list(CpuRefreshKind::nothing());
        }
        let processor = system.as_ref().and_then(|system| system.cpus().first());
        let arguments = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let settings = plan.settings.iter().map(|setting| {
            let (mode, algorithm) = (setting.mode.name(), setting.algorithm.name());
            json!({"mode": mode, "algorithm": algorithm, "threads": setting.workers})
        });
        let facts = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "build": if cfg!(debug_assertions) { "debug" } else { "release" },
            "arguments": arguments.collect::<Vec<_>>(),
            "began_unix_seconds": SystemTime::UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs()),
            "machine": {
                "processor": processor.map(|processor| processor.brand().trim()),
                "architecture": env::consts::ARCH,
                "cores": plan.cores,
                "memory_bytes": system.as_ref().map(System::total_memory),
                "system": System::long_os_version().ok(),
            },
            "plan": {
                "kinds": plan.kinds.iter().map(|kind| kind.label()).collect::<Vec<_>>(),
                "settings": settings.collect::<Vec<_>>(),
                "mazes": plan.order().count(),
                "repeats": plan.repeats,
                "warmup": plan.warmup,
                "rows": plan.rows(),
            },
            "status": "unfinished",
        });
        Self { facts, began: Instant::now() }
    }

    pub fn end(&mut self, ending: &Ending, rows: u64) {
        self.facts["status"] = json!(match ending {
            Ending::Complete => "complete",
            Ending::Interrupted => "interrupted",
            Ending::Wrong(_) => "wrong_answer",
        });
        self.facts["rows"] = json!(rows);
        self.facts["seconds"] = json!(self.began.elapsed().as_millis() as f64 / 1e3);
    }

    pub fn json(&self) -> String {
        format!("{:#}\n", self.facts)
    }
}
