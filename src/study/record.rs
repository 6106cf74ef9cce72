//! The record of the machine, the version, the arguments and the warnings.

use std::env;
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, System};

use super::design::Listener;
use super::load;
use super::plan::Plan;
use super::sweep::Ending;

/// The time between two looks at the machine's load.
const LOAD_PERIOD: Duration = Duration::from_secs(5);

pub struct Record<'a> {
    pub facts: Value,
    pub warnings: Vec<String>,
    on_warning: Listener<'a>,
    began: Instant,
    /// When to look at the load again. None once it has been warned of.
    next_look: Option<Instant>,
}

impl<'a> Record<'a> {
    pub fn new(plan: &Plan, on_warning: Listener<'a>) -> Self {
        let mut system = System::new().ok();
        if let Some(system) = &mut system {
            system.refresh_memory();
            system.refresh_cpu_list(CpuRefreshKind::nothing());
        }
        let processor = system.as_ref().and_then(|system| system.cpus().first());
        let arguments = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let program = env::args_os().next().map(std::path::PathBuf::from);
        let program = program.as_ref().and_then(|path| path.file_stem());
        let settings = plan.settings.iter().map(|setting| {
            let entrant = &plan.entrants[setting.entrant];
            json!({
                "mode": setting.mode.name(),
                "algorithm": entrant.name,
                "threads": setting.workers,
                "tuning": entrant.knobs,
            })
        });
        let facts = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "build": if cfg!(debug_assertions) { "debug" } else { "release" },
            "program": program.map(|name| name.to_string_lossy()),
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
                "movement": plan.rule(),
                "mazes": plan.order().count(),
                "repeats": plan.repeats,
                "warmup": plan.warmup,
                "rows": plan.rows(),
            },
            "warnings": [],
            "status": "unfinished",
        });
        let began = Instant::now();
        let mut record =
            Self { facts, warnings: Vec::new(), on_warning, began, next_look: Some(began) };
        plan.warning.iter().for_each(|warning| record.warn(warning.clone()));
        record
    }

    fn warn(&mut self, warning: String) {
        (self.on_warning)(&warning);
        self.warnings.push(warning);
        self.facts["warnings"] = json!(self.warnings);
    }

    /// Warns if other work is taking the cores of timed runs, unless it has looked lately.
    pub fn watch_load(&mut self, plan: &Plan) {
        let is_due = self.next_look.is_some_and(|next| next <= Instant::now());
        let Some(cores) = plan.cores_needed().filter(|_| is_due) else { return };
        self.next_look = Some(Instant::now() + LOAD_PERIOD);
        if let Some(share) = load::shortfall(cores) {
            self.next_look = None;
            self.warn(format!(
                "The machine is busy: this study's threads ran for only {:.0}% of the time, \
                 so its times and speedups cannot be trusted.",
                100.0 * share
            ));
        }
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
