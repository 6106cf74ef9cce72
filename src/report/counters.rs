//! The keys of what was observed. They differ from the fields: times are in milliseconds, some
//! figures are derived, and the timelines are left out.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::milliseconds;
use crate::observe::{Finish, Levels, Simulation, Stats, WorkerStats};

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Stats", 6)?;
        object.serialize_field("simulated", &self.simulation.is_some())?;
        object.serialize_field("duration_ms", &milliseconds(self.duration))?;
        object.serialize_field("workers", &self.workers)?;
        object.serialize_field("finish", &self.finish)?;
        object.serialize_field("barriers", &self.barriers)?;
        object.serialize_field("frontier", &self.frontier)?;
        object.end()
    }
}

impl Serialize for WorkerStats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("WorkerStats", 9)?;
        object.serialize_field("cells", &self.cells)?;
        object.serialize_field("tasks", &self.tasks)?;
        object.serialize_field("claims_lost", &self.claims_lost)?;
        object.serialize_field("steals_tried", &self.steals_tried)?;
        object.serialize_field("steals_won", &self.steals_won)?;
        object.serialize_field("busy_ms", &milliseconds(self.busy))?;
        object.serialize_field("idle_ms", &milliseconds(self.idle))?;
        object.serialize_field("barrier_waits", &self.barrier_waits)?;
        object.serialize_field("barrier_wait_ms", &milliseconds(self.barrier_wait))?;
        object.end()
    }
}

impl Serialize for Finish {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Finish", 5)?;
        object.serialize_field("winner", &self.winner)?;
        object.serialize_field("at_ms", &milliseconds(self.at))?;
        object.serialize_field("stop_delay_ms", &milliseconds(self.stop_delay))?;
        object.serialize_field("tasks_after", &self.tasks_after)?;
        object.serialize_field("cells_after", &self.cells_after)?;
        object.end()
    }
}

impl Serialize for Levels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Levels", 5)?;
        object.serialize_field("from", &if self.from_exits { "exit" } else { "start" })?;
        object.serialize_field("first", &self.first)?;
        object.serialize_field("levels", &self.levels)?;
        object.serialize_field("cells", &self.cells)?;
        object.serialize_field("width", &self.width())?;
        object.end()
    }
}

impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Simulation", 4)?;
        object.serialize_field("schedule_seed", &self.seed)?;
        object.serialize_field("simulated_work_ms", &milliseconds(self.work))?;
        object.serialize_field("simulated_span_ms", &milliseconds(self.span))?;
        object.serialize_field("simulated_speedup", &self.speedup())?;
        object.end()
    }
}
