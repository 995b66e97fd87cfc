date_set_timezone(timezone_utc);
var _date = date_create_datetime(2024, 1, 31, 18, 0, 5);
show_debug_message([date_datetime_string(_date), date_create_datetime(1970, 1, 1, 12, 0, 0), date_get_weekday(_date), date_get_week(_date)]);
show_debug_message(array_map([date_inc_month(_date, 1), date_inc_year(_date, -1), date_inc_hour(_date, 6), date_time_of(_date)], date_date_string));
show_debug_message([date_time_string(date_date_of(_date)), date_get_hour_of_year(_date), date_days_in_year(_date)]);
show_debug_message(date_datetime_string(date_create_datetime(2023, 14, 0, 24, 0, -1)));
var _later = date_inc_minute(_date, 9 * 60);
show_debug_message([date_hour_span(_later, _date), date_second_span(_date, _later), date_compare_date(_date, _later), date_compare_time(_date, _later)]);
show_debug_message([date_valid_datetime(2024, 2, 29, 0, 0, 0), date_valid_datetime(2023, 2, 29, 0, 0, 0), date_valid_datetime(2024, 257, 1, 0, 0, 0)]);
try { date_get_year(infinity); } catch (_error) { show_debug_message(_error.message); }
try { date_inc_day(_date, infinity); } catch (_error) { show_debug_message(_error.message); }
