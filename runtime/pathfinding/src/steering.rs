//! Stepping towards a goal: straight, or swerving round what is in the way.

use gimlet_collision::Point;
use glam::DVec2;

/// A route is given up after so many steps on one spot.
const MOST_IDLE_STEPS: usize = 100;

/// The settings of `mp_potential_settings`.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// The most degrees that one step may turn by.
    pub max_turn: f64,
    /// The degrees between the directions that are tried. At least 1.
    pub sweep: f64,
    /// How many steps ahead must be free.
    pub look_ahead: f64,
    pub turns_on_spot: bool,
}

impl Default for Steering {
    fn default() -> Self {
        Self { max_turn: 30.0, sweep: 10.0, look_ahead: 3.0, turns_on_spot: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub position: DVec2,
    pub direction: f64,
}

/// Where an agent is going, and how.
pub struct Navigator<'a> {
    pub goal: DVec2,
    pub step_size: f64,
    /// With none, it goes straight and stops at an obstacle.
    pub steering: Option<Steering>,
    pub is_free: &'a dyn Fn(DVec2) -> bool,
}

impl Navigator<'_> {
    /// Takes a step if it can, and says whether the goal was within reach of it.
    pub fn step(&self, agent: &mut Agent) -> bool {
        let way = self.goal - agent.position;
        if way == DVec2::ZERO {
            return true;
        }
        let (is_near, direction) = (way.length() <= self.step_size, Point::new(way.x, way.y).direction());
        if let Some(steering) = self.steering.filter(|_| !is_near) {
            self.swerve(agent, direction, steering);
            return false;
        }
        let position = if is_near { self.goal } else { agent.position + way.normalize() * self.step_size };
        if (self.is_free)(position) {
            *agent = Agent { position, direction };
        }
        is_near
    }

    /// The points that an agent would pass within the limits on distance and on points, and whether the last is the goal.
    pub fn route(&self, mut agent: Agent, furthest: f64, most_points: usize) -> (Vec<DVec2>, bool) {
        let (mut route, mut idle_steps) = (vec![agent.position], 0);
        let most_idle_steps = if self.steering.is_some() { MOST_IDLE_STEPS } else { 0 };
        while idle_steps <= most_idle_steps
            && route.len() < most_points
            && (route.len() - 1) as f64 * self.step_size <= furthest
        {
            let before = agent.position;
            if self.step(&mut agent) {
                route.push(self.goal);
                return (route, true);
            }
            idle_steps = if agent.position == before { idle_steps + 1 } else { 0 };
            route.extend((idle_steps == 0).then_some(agent.position));
        }
        (route, false)
    }

    /// Takes the free direction nearest to the wanted one, among those that the agent can turn to.
    fn swerve(&self, agent: &mut Agent, wanted: f64, steering: Steering) {
        let deviations = (0..180).map(|count| f64::from(count) * steering.sweep).take_while(|&angle| angle < 180.0);
        let mut directions = deviations.flat_map(|angle| [wanted - angle, wanted + angle]);
        let after = |direction: f64, steps: f64| agent.position + heading(direction) * self.step_size * steps;
        let found = directions.find(|&direction| {
            let turn = (direction - agent.direction + 180.0).rem_euclid(360.0) - 180.0;
            turn.abs() <= steering.max_turn
                && [steering.look_ahead, 1.0].iter().all(|&steps| (self.is_free)(after(direction, steps)))
        });
        match found {
            Some(direction) => *agent = Agent { position: after(direction, 1.0), direction },
            None if steering.turns_on_spot => agent.direction += steering.max_turn,
            None => {}
        }
    }
}

fn heading(degrees: f64) -> DVec2 {
    let Point { x, y } = Point::heading(degrees);
    DVec2::new(x, y)
}
