//! Making, reading, stepping and comparing dates.

use gimlet_system::Clock;
use gimlet_vm::{Error, Result, builtin, constants, variable};
use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Span};

use super::calendar::{Calendar, Moment, out_of_range};

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
/// An average year, leap years included.
const YEAR: f64 = 365.25 * DAY;

constants! { timezone_local = 0, timezone_utc = 1 }

/// Whether dates are read in `timezone_local` or in `timezone_utc`.
#[builtin]
fn date_get_timezone(calendar: &Calendar) -> u8 {
    calendar.is_utc.into()
}

/// Chooses whether dates are read in `timezone_local` or in `timezone_utc`.
#[builtin]
fn date_set_timezone(calendar: &mut Calendar, zone: i32) -> Result<()> {
    if !matches!(zone, 0 | 1) {
        return Err(Error::expected("`timezone_local` or `timezone_utc`", zone.into()));
    }
    calendar.is_utc = zone == 1;
    Ok(())
}

/// The date and time now.
#[builtin]
fn date_current_datetime(calendar: &Calendar, clock: &Clock) -> Moment {
    calendar.at(clock.now())
}

/// When the game was compiled, which is when it was started.
#[variable(name = "GM_build_date")]
fn build_date(calendar: &Calendar, clock: &Clock) -> Moment {
    calendar.at(clock.started())
}

/// A date and time from its parts. A part that is too large carries into the next.
#[builtin]
fn date_create_datetime(
    calendar: &Calendar,
    year: i32,
    month: i32,
    day: i32,
    hour: i32,
    minute: i32,
    second: i32,
) -> Result<Moment> {
    let [year, month, day, hour, minute, second] = [year, month, day, hour, minute, second].map(i64::from);
    let months = Span::new().try_months(year * 12 + month - 1);
    let rest = SignedDuration::from_secs((((day - 1) * 24 + hour) * 60 + minute) * 60 + second);
    let shown = months.and_then(|months| DateTime::ZERO.checked_add(months)?.checked_add(rest));
    calendar.showing(shown.map_err(out_of_range)?)
}

/// Whether these parts make a real date and time, in 1970 or later.
#[builtin]
fn date_valid_datetime(year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32) -> bool {
    let [month, day, hour, minute, second] =
        [month, day, hour, minute, second].map(|part| part.try_into().unwrap_or(-1));
    i16::try_from(year)
        .is_ok_and(|year| year >= 1970 && DateTime::new(year, month, day, hour, minute, second, 0).is_ok())
}

/// The start of a date's day.
#[builtin]
fn date_date_of(Moment(date): Moment) -> Result<Moment> {
    date.start_of_day().map(Moment).map_err(out_of_range)
}

/// A date's time of day, on 1 January 1970.
#[builtin]
fn date_time_of(calendar: &Calendar, Moment(date): Moment) -> Result<Moment> {
    calendar.showing(Date::constant(1970, 1, 1).to_datetime(date.time()))
}

/// Whether a date is today.
#[builtin]
fn date_is_today(calendar: &Calendar, clock: &Clock, Moment(date): Moment) -> bool {
    date.date() == calendar.at(clock.now()).0.date()
}

/// A date's year.
#[builtin]
fn date_get_year(Moment(date): Moment) -> i16 {
    date.year()
}

/// A date's month, from 1 to 12.
#[builtin]
fn date_get_month(Moment(date): Moment) -> i8 {
    date.month()
}

/// A date's day of the month, from 1.
#[builtin]
fn date_get_day(Moment(date): Moment) -> i8 {
    date.day()
}

/// A date's day of the week, from 0 for Sunday.
#[builtin]
fn date_get_weekday(Moment(date): Moment) -> i8 {
    date.weekday().to_sunday_zero_offset()
}

/// A date's hour, from 0 to 23.
#[builtin]
fn date_get_hour(Moment(date): Moment) -> i8 {
    date.hour()
}

/// A date's minute, from 0 to 59.
#[builtin]
fn date_get_minute(Moment(date): Moment) -> i8 {
    date.minute()
}

/// A date's second, from 0 to 59.
#[builtin]
fn date_get_second(Moment(date): Moment) -> i8 {
    date.second()
}

/// The present year.
#[variable]
fn current_year(calendar: &Calendar, clock: &Clock) -> i16 {
    date_get_year(calendar.at(clock.now()))
}

/// The present month, from 1 to 12.
#[variable]
fn current_month(calendar: &Calendar, clock: &Clock) -> i8 {
    date_get_month(calendar.at(clock.now()))
}

/// The present day of the month, from 1.
#[variable]
fn current_day(calendar: &Calendar, clock: &Clock) -> i8 {
    date_get_day(calendar.at(clock.now()))
}

/// The present day of the week, from 0 for Sunday.
#[variable]
fn current_weekday(calendar: &Calendar, clock: &Clock) -> i8 {
    date_get_weekday(calendar.at(clock.now()))
}

/// The present hour, from 0 to 23.
#[variable]
fn current_hour(calendar: &Calendar, clock: &Clock) -> i8 {
    date_get_hour(calendar.at(clock.now()))
}

/// The present minute, from 0 to 59.
#[variable]
fn current_minute(calendar: &Calendar, clock: &Clock) -> i8 {
    date_get_minute(calendar.at(clock.now()))
}

/// The present second, from 0 to 59.
#[variable]
fn current_second(calendar: &Calendar, clock: &Clock) -> i8 {
    date_get_second(calendar.at(clock.now()))
}

/// How many whole weeks of a date's year come before it.
#[builtin]
fn date_get_week(Moment(date): Moment) -> i16 {
    (date.day_of_year() - 1) / 7
}

/// A date's day of the year, from 1.
#[builtin]
fn date_get_day_of_year(Moment(date): Moment) -> i16 {
    date.day_of_year()
}

/// How many whole hours of a date's year come before it.
#[builtin]
fn date_get_hour_of_year(date: Moment) -> i32 {
    date_get_second_of_year(date) / 3600
}

/// How many whole minutes of a date's year come before it.
#[builtin]
fn date_get_minute_of_year(date: Moment) -> i32 {
    date_get_second_of_year(date) / 60
}

/// How many whole seconds of a date's year come before it.
#[builtin]
fn date_get_second_of_year(Moment(date): Moment) -> i32 {
    date.datetime().duration_since(date.date().first_of_year().into()).as_secs() as i32
}

/// How many days a date's month has.
#[builtin]
fn date_days_in_month(Moment(date): Moment) -> i8 {
    date.days_in_month()
}

/// How many days a date's year has.
#[builtin]
fn date_days_in_year(Moment(date): Moment) -> i16 {
    date.days_in_year()
}

/// Whether a date is in a leap year.
#[builtin]
fn date_leap_year(Moment(date): Moment) -> bool {
    date.in_leap_year()
}

/// A date as day/month/year.
#[builtin]
fn date_date_string(Moment(date): Moment) -> String {
    date.strftime("%d/%m/%Y").to_string()
}

/// A date's time as hour:minute:second.
#[builtin]
fn date_time_string(Moment(date): Moment) -> String {
    date.strftime("%H:%M:%S").to_string()
}

/// A date as day/month/year hour:minute:second.
#[builtin]
fn date_datetime_string(Moment(date): Moment) -> String {
    date.strftime("%d/%m/%Y %H:%M:%S").to_string()
}

/// A date moved on by some years.
#[builtin]
fn date_inc_year(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_years(amount))
}

/// A date moved on by some months.
#[builtin]
fn date_inc_month(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_months(amount))
}

/// A date moved on by some weeks.
#[builtin]
fn date_inc_week(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_weeks(amount))
}

/// A date moved on by some days.
#[builtin]
fn date_inc_day(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_days(amount))
}

/// A date moved on by some hours.
#[builtin]
fn date_inc_hour(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_hours(amount))
}

/// A date moved on by some minutes.
#[builtin]
fn date_inc_minute(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_minutes(amount))
}

/// A date moved on by some seconds.
#[builtin]
fn date_inc_second(date: Moment, amount: i64) -> Result<Moment> {
    moved(date, Span::new().try_seconds(amount))
}

/// The years between two dates, with any fraction.
#[builtin]
fn date_year_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other) / YEAR
}

/// The months between two dates, with any fraction.
#[builtin]
fn date_month_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other) / (YEAR / 12.0)
}

/// The weeks between two dates, with any fraction.
#[builtin]
fn date_week_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other) / (7.0 * DAY)
}

/// The days between two dates, with any fraction.
#[builtin]
fn date_day_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other) / DAY
}

/// The hours between two dates, with any fraction.
#[builtin]
fn date_hour_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other) / HOUR
}

/// The minutes between two dates, with any fraction.
#[builtin]
fn date_minute_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other) / 60.0
}

/// The whole seconds between two dates.
#[builtin]
fn date_second_span(one: Moment, other: Moment) -> f64 {
    seconds_apart(one, other).round()
}

/// -1 if the first has the earlier day, 1 if the second has, and otherwise 0.
#[builtin]
fn date_compare_date(one: Moment, other: Moment) -> i8 {
    one.0.date().cmp(&other.0.date()) as i8
}

/// -1 if the first has the earlier time of day, 1 if the second has, and otherwise 0.
#[builtin]
fn date_compare_time(one: Moment, other: Moment) -> i8 {
    one.0.time().cmp(&other.0.time()) as i8
}

/// -1 if the first has the earlier date and time, 1 if the second has, and otherwise 0.
#[builtin]
fn date_compare_datetime(one: Moment, other: Moment) -> i8 {
    one.0.timestamp().as_second().cmp(&other.0.timestamp().as_second()) as i8
}

fn moved(Moment(date): Moment, span: Result<Span, jiff::Error>) -> Result<Moment> {
    span.and_then(|span| date.checked_add(span)).map(Moment).map_err(out_of_range)
}

fn seconds_apart(Moment(one): Moment, Moment(other): Moment) -> f64 {
    one.duration_until(&other).as_secs_f64().abs()
}
