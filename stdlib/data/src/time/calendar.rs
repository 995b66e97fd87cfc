//! Dates as scripts hold them, and the time zone that they are read in.

use std::time::{SystemTime, UNIX_EPOCH};

use gimlet_vm::{Context, EffectClass, Error, FromValue, Heap, IntoValue, ParameterType, Result, Value};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};

/// A script's date is a number of days since 30 December 1899, in UTC. This is 1 January 1970.
const UNIX_EPOCH_DAYS: f64 = 25_569.0;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

#[derive(Default)]
pub(crate) struct Calendar {
    pub(super) is_utc: bool,
}

impl Calendar {
    pub(super) fn zone(&self) -> TimeZone {
        if self.is_utc { TimeZone::UTC } else { TimeZone::system() }
    }

    pub(super) fn at(&self, time: SystemTime) -> Moment {
        let milliseconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
        Moment(Timestamp::from_millisecond(milliseconds).unwrap_or_default().to_zoned(self.zone()))
    }

    /// The moment when the zone's clocks show this.
    pub(super) fn showing(&self, shown: DateTime) -> Result<Moment> {
        shown.to_zoned(self.zone()).map(Moment).map_err(out_of_range)
    }
}

/// A date and a time, in the game's time zone.
pub(super) struct Moment(pub(super) Zoned);

impl FromValue<'_> for Moment {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::ReadsState;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let milliseconds = ((value.to_real()? - UNIX_EPOCH_DAYS) * MILLISECONDS_A_DAY).round();
        let instant = Timestamp::from_millisecond(milliseconds as i64).ok().filter(|_| !milliseconds.is_nan());
        let instant = instant.ok_or_else(|| Error::expected("a date", value))?;
        Ok(Self(instant.to_zoned(vm.state.get::<Calendar>().zone())))
    }
}

impl IntoValue for Moment {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok((self.0.timestamp().as_millisecond() as f64 / MILLISECONDS_A_DAY + UNIX_EPOCH_DAYS).into())
    }
}

pub(super) fn out_of_range(_: jiff::Error) -> Error {
    Error::new("that date is out of range: the year must be from -9999 to 9999")
}
