//! Steam, consoles, and the achievements, purchases and cloud saves of other stores.
//!
//! Steam's functions were built in until 2022, so older games call them with no extension.

use gimlet_vm::{Context, Value, builtin, constants};

use super::{FAILED, warn};

gimlet_vm::topic!("Asynchronous functions");

const NO_STEAM: &str = "the game is not running under Steam";

constants! {
    ps5_gamepad_trigger_effect_state_off = 0, ps5_gamepad_trigger_effect_state_feedback_standby = 1,
    ps5_gamepad_trigger_effect_state_feedback_active = 2, ps5_gamepad_trigger_effect_state_weapon_standby = 3,
    ps5_gamepad_trigger_effect_state_weapon_pulling = 4, ps5_gamepad_trigger_effect_state_weapon_fired = 5,
    ps5_gamepad_trigger_effect_state_vibration_standby = 6, ps5_gamepad_trigger_effect_state_vibration_active = 7,
    ps5_gamepad_trigger_effect_state_intercepted = -1,

    achievement_filter_all_players = 0, achievement_filter_friends_only = 1, achievement_filter_favorites_only = 2,

    iap_ev_storeload = 0, iap_ev_product = 1, iap_ev_purchase = 2, iap_ev_consume = 3, iap_ev_restore = 4,
    iap_storeload_ok = 0, iap_storeload_failed = -1,
    iap_status_uninitialised = -2, iap_status_unavailable = -1, iap_status_loading = 0, iap_status_available = 1,
    iap_status_processing = 2, iap_status_restoring = 3,
    iap_failed = -3, iap_unavailable = -2, iap_available = -1, iap_purchased = 0, iap_canceled = 1, iap_refunded = 2,
}

/// Would ask Steam a question or tell it something. It gives false, which is also 0.
#[builtin(
    absent,
    alias = "steam_activate_overlay",
    alias = "steam_activate_overlay_browser",
    alias = "steam_activate_overlay_store",
    alias = "steam_activate_overlay_user",
    alias = "steam_clear_achievement",
    alias = "steam_file_delete",
    alias = "steam_file_exists",
    alias = "steam_file_persisted",
    alias = "steam_file_size",
    alias = "steam_file_write",
    alias = "steam_file_write_file",
    alias = "steam_get_achievement",
    alias = "steam_get_app_id",
    alias = "steam_get_quota_free",
    alias = "steam_get_quota_total",
    alias = "steam_get_stat_avg_rate",
    alias = "steam_get_stat_float",
    alias = "steam_get_stat_int",
    alias = "steam_get_user_account_id",
    alias = "steam_get_user_steam_id",
    alias = "steam_is_cloud_enabled_for_account",
    alias = "steam_is_cloud_enabled_for_app",
    alias = "steam_is_overlay_activated",
    alias = "steam_is_overlay_enabled",
    alias = "steam_is_screenshot_requested",
    alias = "steam_is_user_logged_on",
    alias = "steam_reset_all_stats",
    alias = "steam_reset_all_stats_achievements",
    alias = "steam_send_screenshot",
    alias = "steam_set_achievement",
    alias = "steam_set_stat_avg_rate",
    alias = "steam_set_stat_float",
    alias = "steam_set_stat_int",
    alias = "steam_stats_ready",
    alias = "steam_ugc_get_item_install_info",
    alias = "steam_ugc_get_item_update_info",
    alias = "steam_ugc_get_item_update_progress",
    alias = "steam_ugc_get_subscribed_items",
    alias = "steam_ugc_num_subscribed_items",
    alias = "steam_ugc_query_add_excluded_tag",
    alias = "steam_ugc_query_add_required_tag",
    alias = "steam_ugc_query_set_allow_cached_response",
    alias = "steam_ugc_query_set_cloud_filename_filter",
    alias = "steam_ugc_query_set_match_any_tag",
    alias = "steam_ugc_query_set_ranked_by_trend_days",
    alias = "steam_ugc_query_set_return_long_description",
    alias = "steam_ugc_query_set_return_total_only",
    alias = "steam_ugc_query_set_search_text",
    alias = "steam_ugc_set_item_content",
    alias = "steam_ugc_set_item_description",
    alias = "steam_ugc_set_item_preview",
    alias = "steam_ugc_set_item_tags",
    alias = "steam_ugc_set_item_title",
    alias = "steam_ugc_set_item_visibility",
    alias = "steam_user_installed_dlc",
    alias = "steam_user_owns_dlc"
)]
fn steam_initialised(vm: &mut Context, _arguments: &[Value]) -> bool {
    warn(vm, NO_STEAM);
    false
}

/// Would get text from Steam. It gives `""`.
#[builtin(
    absent,
    alias = "steam_available_languages",
    alias = "steam_current_game_language",
    alias = "steam_file_read"
)]
fn steam_get_persona_name(vm: &mut Context, _arguments: &[Value]) -> String {
    warn(vm, NO_STEAM);
    String::new()
}

/// Would start a request to Steam. It gives a negative number.
#[builtin(
    absent,
    alias = "steam_download_friends_scores",
    alias = "steam_download_scores",
    alias = "steam_download_scores_around_user",
    alias = "steam_file_share",
    alias = "steam_get_user_persona_name",
    alias = "steam_ugc_create_item",
    alias = "steam_ugc_create_query_all",
    alias = "steam_ugc_create_query_all_ex",
    alias = "steam_ugc_create_query_user",
    alias = "steam_ugc_create_query_user_ex",
    alias = "steam_ugc_download",
    alias = "steam_ugc_request_item_details",
    alias = "steam_ugc_send_query",
    alias = "steam_ugc_start_item_update",
    alias = "steam_ugc_submit_item_update",
    alias = "steam_ugc_subscribe_item",
    alias = "steam_ugc_unsubscribe_item",
    alias = "steam_upload_score",
    alias = "steam_upload_score_buffer",
    alias = "steam_upload_score_buffer_ext",
    alias = "steam_upload_score_ext"
)]
fn steam_create_leaderboard(vm: &mut Context, _arguments: &[Value]) -> i32 {
    warn(vm, NO_STEAM);
    FAILED
}

/// Would use a store's achievements, purchases or cloud saves. It gives false, which is also 0.
#[builtin(
    absent,
    alias = "achievement_increment",
    alias = "achievement_load_friends",
    alias = "achievement_load_leaderboard",
    alias = "achievement_login",
    alias = "achievement_login_status",
    alias = "achievement_logout",
    alias = "achievement_post",
    alias = "achievement_post_score",
    alias = "achievement_show_achievements",
    alias = "achievement_show_leaderboards",
    alias = "cloud_file_save",
    alias = "cloud_string_save",
    alias = "cloud_synchronise",
    alias = "iap_acquire",
    alias = "iap_activate",
    alias = "iap_consume",
    alias = "iap_restore_all",
    alias = "mac_refresh_receipt_validation",
    alias = "shop_leave_rating",
    alias = "xboxlive_achievement_load_friends",
    alias = "xboxlive_achievement_load_leaderboard",
    alias = "xboxlive_achievement_show_achievements",
    alias = "xboxlive_read_player_leaderboard",
    alias = "xboxlive_stats_add_user",
    alias = "xboxlive_stats_flush_user",
    alias = "xboxlive_stats_get_leaderboard",
    alias = "xboxlive_stats_get_social_leaderboard",
    alias = "xboxlive_stats_remove_user",
    alias = "xboxlive_user_is_signed_in"
)]
fn achievement_available(vm: &mut Context, _arguments: &[Value]) -> bool {
    warn(vm, "the game is not connected to a store");
    false
}
