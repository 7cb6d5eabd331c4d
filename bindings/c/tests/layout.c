// A released struct never changes its size. These are those of 64-bit targets.

#include "check.h"

int main(void) {
    CHECK(sizeof(hw_actor) == 16);
    CHECK(sizeof(hw_actor_def) == 64);
    CHECK(sizeof(hw_actor_info) == 72);
    CHECK(sizeof(hw_actor_list) == 24);
    CHECK(sizeof(hw_angle) == 4);
    CHECK(sizeof(hw_byte_list) == 24);
    CHECK(sizeof(hw_camera) == 48);
    CHECK(sizeof(hw_carried) == 32);
    CHECK(sizeof(hw_cell) == 8);
    CHECK(sizeof(hw_cell_list) == 24);
    CHECK(sizeof(hw_collider) == 16);
    CHECK(sizeof(hw_collider_def) == 128);
    CHECK(sizeof(hw_collider_info) == 216);
    CHECK(sizeof(hw_collider_list) == 24);
    CHECK(sizeof(hw_color) == 4);
    CHECK(sizeof(hw_contact) == 48);
    CHECK(sizeof(hw_details) == 8);
    CHECK(sizeof(hw_drawing) == 48);
    CHECK(sizeof(hw_event) == 128);
    CHECK(sizeof(hw_event_list) == 24);
    CHECK(sizeof(hw_file) == 24);
    CHECK(sizeof(hw_filled_cell) == 12);
    CHECK(sizeof(hw_filled_cell_list) == 24);
    CHECK(sizeof(hw_filter) == 112);
    CHECK(sizeof(hw_hit) == 112);
    CHECK(sizeof(hw_hit_list) == 24);
    CHECK(sizeof(hw_line) == 16);
    CHECK(sizeof(hw_map) == 8);
    CHECK(sizeof(hw_map_cell) == 8);
    CHECK(sizeof(hw_map_options) == 120);
    CHECK(sizeof(hw_motion) == 32);
    CHECK(sizeof(hw_move) == 128);
    CHECK(sizeof(hw_moved) == 48);
    CHECK(sizeof(hw_outline) == 64);
    CHECK(sizeof(hw_outline_list) == 24);
    CHECK(sizeof(hw_part) == 248);
    CHECK(sizeof(hw_part_list) == 24);
    CHECK(sizeof(hw_pick) == 56);
    CHECK(sizeof(hw_pick_list) == 24);
    CHECK(sizeof(hw_placement) == 24);
    CHECK(sizeof(hw_point_list) == 24);
    CHECK(sizeof(hw_pose) == 12);
    CHECK(sizeof(hw_push) == 56);
    CHECK(sizeof(hw_pushed) == 40);
    CHECK(sizeof(hw_resized) == 32);
    CHECK(sizeof(hw_selector) == 72);
    CHECK(sizeof(hw_shape) == 24);
    CHECK(sizeof(hw_side) == 56);
    CHECK(sizeof(hw_snapshot) == 8);
    CHECK(sizeof(hw_spot) == 12);
    CHECK(sizeof(hw_text_list) == 24);
    CHECK(sizeof(hw_tile) == 80);
    CHECK(sizeof(hw_tiles_info) == 56);
    CHECK(sizeof(hw_tracing) == 16);
    CHECK(sizeof(hw_turned) == 48);
    CHECK(sizeof(hw_value) == 64);
    CHECK(sizeof(hw_value_list) == 24);
    CHECK(sizeof(hw_vec2) == 8);
    CHECK(sizeof(hw_world) == 8);
    CHECK(sizeof(hw_world_info) == 64);
    return 0;
}
