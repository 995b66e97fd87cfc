//! What has no counterpart today: services, platforms, and features of versions before Studio. A game goes on without them.

use std::rc::Rc;

use gimlet_project::Project;
use gimlet_vm::{Context, Error, Value, builtin, constants, variable};

constants! {
    os_psp = 2, os_symbian = 5, os_tizen = 8, os_wiiu = 10, os_3ds = 11,
    os_bb10 = 13, os_xbox360 = 17,

    of_challenge_win = 0, of_challenge_lose = 1, of_challenge_tie = 2,
    leaderboard_type_number = 0, leaderboard_type_time_mins_secs = 1,
    achievement_show_ui = 0, achievement_show_profile = 1, achievement_show_leaderboard = 2,
    achievement_show_achievement = 3, achievement_show_bank = 4, achievement_show_friend_picker = 5,
    achievement_show_purchase_prompt = 6,
    achievement_our_info = 1002, achievement_friends_info = 1003, achievement_leaderboard_info = 1004,
    achievement_achievement_info = 1005, achievement_pic_loaded = 1006,
}

/// A number that is the same in every run of a game. Use `game_project_name`.
#[variable]
fn game_id(vm: &Context) -> u32 {
    let project = vm.state.get::<Rc<Project>>();
    let name = project.identity.id.as_ref().unwrap_or(&project.name);
    name.bytes().fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % 100_000_000)
}

macro_rules! absent {
    ($($name:ident)*) => {$(
        /// Today's GameMaker has nothing like it, so it only gives 0.
        #[builtin(absent)]
        #[allow(non_snake_case)]
        fn $name(vm: &mut Context, _arguments: &[Value]) -> i32 {
            vm.warn(|_| Error::new(concat!("`", stringify!($name), "` does nothing, because what it was for is gone")));
            0
        }
    )*};
}

absent! {
    action_cd_pause action_cd_play action_cd_playing action_cd_present action_cd_resume action_cd_stop
    action_highscore action_highscore_show action_set_caption action_show_info action_show_video action_sleep
    action_splash_web
    MCI_command d3d_set_shading sound_discard sound_pan sound_restore texture_set_blending
    ads_disable ads_enable ads_engagement_active ads_engagement_available ads_engagement_launch ads_event
    ads_event_preload ads_get_display_height ads_get_display_width ads_interstitial_available ads_interstitial_display
    ads_move ads_set_reward_callback ads_setup
    facebook_accesstoken facebook_check_permission facebook_dialog facebook_graph_request facebook_init
    facebook_launch_offerwall facebook_login facebook_logout facebook_post_message
    facebook_request_publish_permissions facebook_request_read_permissions facebook_send_invite facebook_status
    facebook_user_id
    achievement_event achievement_get_challenges achievement_get_info achievement_get_pic achievement_load_progress
    achievement_reset achievement_send_challenge achievement_show achievement_show_challenge_notifications
    iap_event_queue iap_files_purchased iap_is_downloaded iap_is_purchased iap_product_files iap_product_status
    iap_store_status
    push_cancel_local_notification push_get_application_badge_number push_get_first_local_notification
    push_get_next_local_notification push_local_notification push_set_application_badge_number
    iap_enumerate_products iap_product_details iap_purchase_details iap_status uwp_appbar_add_element
    uwp_appbar_enable uwp_appbar_remove_element uwp_device_touchscreen_available uwp_livetile_badge_clear
    uwp_livetile_badge_notification uwp_livetile_notification_begin uwp_livetile_notification_end
    uwp_livetile_notification_expiry uwp_livetile_notification_image_add uwp_livetile_notification_secondary_begin
    uwp_livetile_notification_tag uwp_livetile_notification_template_add uwp_livetile_notification_text_add
    uwp_livetile_queue_enable uwp_livetile_tile_clear uwp_secondarytile_badge_clear
    uwp_secondarytile_badge_notification uwp_secondarytile_delete uwp_secondarytile_pin uwp_secondarytile_tile_clear
    winphone_license_trial_version winphone_tile_back_content winphone_tile_back_content_wide winphone_tile_back_image
    winphone_tile_back_image_wide winphone_tile_back_title winphone_tile_background_color winphone_tile_count
    winphone_tile_cycle_images winphone_tile_front_image winphone_tile_front_image_small
    winphone_tile_front_image_wide winphone_tile_icon_image winphone_tile_small_background_image
    winphone_tile_small_icon_image winphone_tile_title winphone_tile_wide_content
    immersion_play_effect immersion_stop
    playhaven_add_notification_badge playhaven_hide_notification_badge playhaven_position_notification_badge
    playhaven_update_notification_badge pocketchange_display_reward pocketchange_display_shop
    display_get_windows_alternate_sync display_set_windows_alternate_sync
    display_get_windows_vertex_buffer_method display_set_windows_vertex_buffer_method
}
