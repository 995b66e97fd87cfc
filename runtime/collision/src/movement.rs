//! Ways of moving among obstacles that only need to ask what blocks a spot.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::Point;

/// The most steps that a [`Slide`] is cut into. Its work grows with their square.
pub const MOST_SLIDE_STEPS: u32 = 4096;

/// The furthest that [`contact`] and [`escape`] look, in pixels.
const LONGEST_SEARCH: f64 = 1_000_000.0;

/// How far [`contact`] and [`escape`] look when given no limit.
const DEFAULT_SEARCH: f64 = 1000.0;

/// A move that slips diagonally past what is in its way, as `move_and_collide` does.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub by: Point,
    pub steps: u32,
    /// The direction in which to look for a way round. Zero means to the left, then to the right.
    pub detour: Point,
    /// The furthest to end up from the start along each axis. A negative limit is none.
    pub limit: Point,
}

impl Slide {
    /// Where the move ends, and each thing that blocked a spot tried on the way, once.
    pub fn run<T: PartialEq>(&self, start: Point, mut blocker: impl FnMut(Point) -> Option<T>) -> (Point, Vec<T>) {
        let mut blockers = Vec::new();
        let mut is_free = |spot: Point| {
            let Some(found) = blocker(spot) else { return true };
            if !blockers.contains(&found) {
                blockers.push(found);
            }
            false
        };
        let end = if is_free(start) { self.travel(start, is_free) } else { start };
        (end, blockers)
    }

    fn travel(&self, start: Point, mut is_free: impl FnMut(Point) -> bool) -> Point {
        let distance = self.by.length();
        if !distance.is_normal() {
            return start;
        }
        let forward = self.by * distance.recip();
        let left = Point::new(forward.y, -forward.x);
        let sides: &[Point] = match self.detour.length() {
            length if length.is_normal() => &[self.detour * length.recip()],
            _ => &[left, left * -1.0],
        };
        let steps = self.steps.min(MOST_SLIDE_STEPS);
        let (mut position, mut budget) = (start, distance);
        for steps_left in (1..=steps).rev() {
            let stride = budget.min(distance / f64::from(steps));
            if stride <= 0.0 {
                break;
            }
            // Each way to go, with its cost in strides: straight on, then ever wider diagonals.
            let diagonals = (1..=steps_left)
                .map(f64::from)
                .flat_map(|width| sides.iter().map(move |&side| ((forward + side * width) * FRAC_1_SQRT_2, width)));
            let ways = [(forward, 1.0)].into_iter().chain(diagonals);
            let mut spots = ways.map(|(way, cost)| (self.limited(start, position + way * stride), cost));
            let Some((spot, cost)) = spots.find(|&(spot, _)| is_free(spot)) else { break };
            position = spot;
            budget -= stride * cost;
        }
        position
    }

    fn limited(&self, start: Point, spot: Point) -> Point {
        let axis =
            |at: f64, start: f64, limit: f64| if limit >= 0.0 { at.max(start - limit).min(start + limit) } else { at };
        Point::new(axis(spot.x, start.x, self.limit.x), axis(spot.y, start.y, self.limit.y))
    }
}

/// The last free spot before an obstacle, going a pixel at a time. Something that starts blocked stays put.
pub fn contact(start: Point, direction: f64, limit: f64, mut is_free: impl FnMut(Point) -> bool) -> Point {
    pixel_steps(start, direction, limit).take_while(|&spot| is_free(spot)).last().unwrap_or(start)
}

/// The first free spot, going a pixel at a time, or the limit if there is none.
pub fn escape(start: Point, direction: f64, limit: f64, mut is_free: impl FnMut(Point) -> bool) -> Point {
    let mut end = start;
    for spot in pixel_steps(start, direction, limit) {
        end = spot;
        if is_free(spot) {
            break;
        }
    }
    end
}

fn pixel_steps(start: Point, direction: f64, limit: f64) -> impl Iterator<Item = Point> {
    let limit = if limit > 0.0 { limit.round_ties_even().min(LONGEST_SEARCH) } else { DEFAULT_SEARCH };
    let step = Point::heading(direction);
    (0..=limit as u32).map(move |count| start + step * f64::from(count))
}

/// The velocity after bouncing off upright walls.
pub fn bounce_off_walls(position: Point, velocity: Point, mut is_free: impl FnMut(Point) -> bool) -> Point {
    let across = is_free(position + Point::new(velocity.x, 0.0));
    let down = is_free(position + Point::new(0.0, velocity.y));
    let hits_corner = across && down && !is_free(position + velocity);
    let axis = |speed: f64, is_free: bool| if is_free && !hits_corner { speed } else { -speed };
    Point::new(axis(velocity.x, across), axis(velocity.y, down))
}

/// The direction after bouncing off a surface at any angle, and whether there was a surface to find.
pub fn bounce_off_slope(
    position: Point,
    speed: f64,
    direction: f64,
    mut is_free: impl FnMut(Point) -> bool,
) -> (f64, bool) {
    const TURN: f64 = 10.0;
    const MOST_TURNS: u8 = 35;
    let ahead = (direction / TURN).round() * TURN;
    let [clockwise, anticlockwise] = [-TURN, TURN].map(|turn| {
        let leads_out = |&turns: &u8| is_free(position + Point::heading(ahead + turn * f64::from(turns)) * speed);
        (1..=MOST_TURNS).find(leads_out).unwrap_or(MOST_TURNS)
    });
    let reflected = ahead + 180.0 + TURN * (f64::from(anticlockwise) - f64::from(clockwise));
    (reflected, clockwise > 1 || anticlockwise > 1)
}
