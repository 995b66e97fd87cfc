//! Timelines: actions at numbered moments, and how far through one an instance is.

use gimlet_ids::id;

id!(TimelineId: "timeline");

#[derive(Clone, Debug)]
pub struct Timeline<Action> {
    pub name: String,
    /// In the order of their steps.
    moments: Vec<(i32, Action)>,
}

impl<Action: Clone> Timeline<Action> {
    pub fn new(name: String) -> Self {
        Self { name, moments: Vec::new() }
    }

    /// Adds an action, after any that the moment has.
    /// The bytes that it holds outside itself.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.moments[..])
    }

    pub fn add(&mut self, step: i32, action: Action) {
        self.moments.insert(self.moments.partition_point(|&(own, _)| own <= step), (step, action));
    }

    /// Removes the actions of one moment, or of all.
    pub fn clear(&mut self, step: Option<i32>) {
        self.moments.retain(|&(own, _)| step.is_some_and(|step| step != own));
    }

    pub fn moment_count(&self) -> usize {
        self.moments.chunk_by(|one, other| one.0 == other.0).count()
    }

    pub fn last_step(&self) -> i32 {
        self.moments.last().map_or(0, |&(step, _)| step)
    }
}

/// The `timeline_` variables of an instance.
#[derive(Clone, Copy, Debug)]
pub struct TimelineState {
    pub timeline: Option<TimelineId>,
    pub position: f32,
    pub speed: f32,
    pub running: bool,
    pub looping: bool,
}

impl Default for TimelineState {
    fn default() -> Self {
        Self { timeline: None, position: 0.0, speed: 1.0, running: false, looping: false }
    }
}

impl TimelineState {
    /// Moves on by a frame, and gives the actions of the moments that it passed, in order.
    pub fn advance<Action: Clone>(&mut self, timeline: &Timeline<Action>) -> Vec<Action> {
        let (from, to) = (self.position, self.position + self.speed);
        self.position = to;
        let passed = timeline.moments.iter().filter(|&&(step, _)| {
            let step = step as f32;
            (from <= step && step < to) || (to < step && step <= from)
        });
        let actions = passed.map(|(_, action)| action.clone());
        if to < from { actions.rev().collect() } else { actions.collect() }
    }

    /// Starts again if it loops and has run off an end.
    pub fn wrap(&mut self, last_step: i32) {
        if self.looping && self.speed > 0.0 && self.position > last_step as f32 {
            self.position = 0.0;
        } else if self.looping && self.speed < 0.0 && self.position < 0.0 {
            self.position = last_step as f32;
        }
    }
}
