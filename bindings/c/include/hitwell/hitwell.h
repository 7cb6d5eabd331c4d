// hitwell: 2D collision and movement for games. This is the C99 header; hitwell.hpp is the one for C++17.
//
// - A call that can fail returns an hw_status. Unless that is HW_OK, nothing has changed and hw_last_error() says why.
// - Handles are small values. A zeroed one names nothing.
// - A struct with a `version` must start as what its hw_..._new function returns. Then set the fields that you want.
// - A list must start zeroed. A call replaces what it holds and reuses its memory. Free it when you are done with it.
// - A pointer may be NULL only where that is said, or if its count is 0. No call keeps a pointer that you pass.
// - Text is UTF-8, and ends with a zero.
// - Fields named `reserved`, `internal` and `allocated` are the library's. No struct will change its size or layout, but
//   a later release may give a meaning to what is reserved, and may add functions and constants.
// - Any number of threads may read a world at once. One that changes or frees it must be the only one using it.

#ifndef HITWELL_H
#define HITWELL_H

// Made by cbindgen from ../../src. To renew it, run .ci/c --bless.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In place of a character, where there is no cell.
#define HW_OUTSIDE 2147483647

// A positive angle turns +x toward +y. Whole quarter turns are exact.
typedef struct hw_angle {
    float degrees;
} hw_angle;

typedef struct hw_vec2 {
    float x;
    float y;
} hw_vec2;

typedef struct hw_pose {
    struct hw_vec2 at;
    struct hw_angle angle;
} hw_pose;

// HW_OK, or the broad cause of a refusal.
typedef int32_t hw_status;

// One match or one room: actors, their colliders, and who overlaps whom.
typedef struct hw_world {
    uint64_t id;
} hw_world;

typedef struct hw_world_info {
    // The unit vector that points up.
    struct hw_vec2 up;
    // The small length that absorbs rounding.
    float tolerance;
    bool is_y_up;
    // The `family` of the handles that it gives.
    uint64_t family;
    uint64_t reserved[5];
} hw_world_info;

typedef uint32_t hw_shape_kind;

// A shape that a function returns is a plain value. One that it gives through a pointer must be freed, which may be
// done as soon as a world has been given it. Bad numbers are refused when the shape is used, or by hw_shape_check.
typedef struct hw_shape {
    hw_shape_kind kind;
    // Of a circle.
    float radius;
    // Of a rectangle, or of a capsule's bounds.
    struct hw_vec2 size;
    // 0 if there is nothing to free.
    uint64_t id;
} hw_shape;

typedef struct hw_point_list {
    struct hw_vec2 *items;
    size_t count;
    size_t allocated;
} hw_point_list;

// The distance or depth between two shapes.
typedef struct hw_contact {
    // Below 0, it is how deep they overlap.
    float distance;
    // The unit vector along which the first must go to get away from the second.
    struct hw_vec2 normal;
    // The nearest or deepest point of the first.
    struct hw_vec2 on_a;
    struct hw_vec2 on_b;
    uint32_t reserved[5];
} hw_contact;

// An entry of a grid's legend.
typedef struct hw_tile {
    uint32_t version;
    // The Unicode character that it is for.
    uint32_t symbol;
    // Any shape but a grid, about the middle of its cell.
    struct hw_shape shape;
    struct hw_vec2 offset;
    bool one_way;
    uint64_t reserved[4];
} hw_tile;

// A cell of a grid, or a grid's size.
typedef struct hw_cell {
    uint32_t column;
    uint32_t row;
} hw_cell;

typedef struct hw_filled_cell {
    struct hw_cell cell;
    uint32_t symbol;
} hw_filled_cell;

typedef struct hw_tiles_info {
    struct hw_vec2 cell_size;
    uint32_t columns;
    uint32_t rows;
    size_t legend_count;
    uint64_t reserved[4];
} hw_tiles_info;

typedef struct hw_filled_cell_list {
    struct hw_filled_cell *items;
    size_t count;
    size_t allocated;
} hw_filled_cell_list;

// Names a collider, as an hw_actor names an actor.
typedef struct hw_collider {
    uint64_t bits;
    uint64_t family;
} hw_collider;

// A collision component: a shape, where it sits on its actor, and whom it meets.
typedef struct hw_collider_def {
    uint32_t version;
    // Its own angle, added to its actor's.
    struct hw_angle angle;
    struct hw_shape shape;
    // From its actor's position. It turns with the actor.
    struct hw_vec2 offset;
    // A number of the game's own, given back in events and hits.
    uint64_t tag;
    // The layers that it is on, a bit each. The default is 1.
    uint64_t layers;
    // The layers that it meets; by default all. Two colliders meet only if each is on a layer in the other's mask.
    uint64_t mask;
    // Of the layers that it meets, those that stop it; by default all.
    uint64_t blocked_by;
    // A sensor reports overlaps, but neither blocks nor is blocked.
    bool sensor;
    // Whether it leaves out mere touches.
    bool strict;
    // Whether it blocks only what comes from above it.
    bool one_way;
    // Nothing meets or finds a collider that is not enabled.
    bool enabled;
    // Whether hw_outlines shows it, as it does by default.
    bool show_debug;
    uint64_t reserved[6];
} hw_collider_def;

// Names an actor. Two of one world name the same one if their `bits` are equal, and `bits` of 0 name none.
//
// It is good in the world that gave it, in clones of that world, and in a world restored from a snapshot of it. Any
// other world refuses it. To store or send a handle, keep only `bits`, which are the same on every machine: a handle
// whose `family` is 0 is taken by any world.
typedef struct hw_actor {
    uint64_t bits;
    uint64_t family;
} hw_actor;

typedef struct hw_resized {
    // Where the actor is.
    struct hw_vec2 at;
    // If not, nothing has changed.
    bool fits;
    uint64_t reserved[2];
} hw_resized;

typedef struct hw_collider_info {
    struct hw_collider id;
    struct hw_actor actor;
    uint64_t actor_tag;
    // Where its shape is in the world.
    struct hw_pose pose;
    // All but the shape, which is HW_NO_SHAPE here: hw_get_shape gives that. Change it and pass it to hw_set.
    struct hw_collider_def def;
    uint64_t reserved[4];
} hw_collider_info;

typedef struct hw_collider_list {
    struct hw_collider *items;
    size_t count;
    size_t allocated;
} hw_collider_list;

typedef uint32_t hw_actor_kind;

typedef struct hw_actor_def {
    uint32_t version;
    hw_actor_kind kind;
    struct hw_vec2 at;
    struct hw_angle angle;
    // A number of the game's own, given back in events and hits. A pointer fits in it.
    uint64_t tag;
    uint64_t reserved[4];
} hw_actor_def;

// An entry of hw_place_all.
typedef struct hw_placement {
    struct hw_actor actor;
    struct hw_vec2 at;
} hw_placement;

typedef struct hw_actor_info {
    struct hw_actor id;
    hw_actor_kind kind;
    struct hw_vec2 at;
    struct hw_angle angle;
    uint64_t tag;
    uint64_t reserved[4];
} hw_actor_info;

typedef struct hw_actor_list {
    struct hw_actor *items;
    size_t count;
    size_t allocated;
} hw_actor_list;

// One of the two colliders in an event. It says who they were even if they are gone.
typedef struct hw_side {
    struct hw_actor actor;
    struct hw_collider collider;
    // The actor's tag.
    uint64_t tag;
    uint64_t collider_tag;
    uint64_t layers;
} hw_side;

// Two colliders have begun or ceased to overlap.
typedef struct hw_event {
    struct hw_side a;
    struct hw_side b;
    bool is_begin;
    // Whether it is an end because they moved apart, and not because one was removed, disabled or filtered out.
    bool parted;
    uint32_t reserved[3];
} hw_event;

typedef struct hw_event_list {
    struct hw_event *items;
    size_t count;
    size_t allocated;
} hw_event_list;

// Hears an event for one of its two owners: `a` is that one, and `b` the other. It must return, not jump or throw.
typedef void (*hw_handler)(void *context, struct hw_world world, const struct hw_event *event);

typedef uint32_t hw_mode;

// How to move.
typedef struct hw_move {
    uint32_t version;
    hw_mode mode;
    // The steepest floor. The default is 50 degrees.
    struct hw_angle max_slope;
    // The highest ledge that a walk goes up and down without leaving the floor.
    float step;
    // A move that clips a corner by no more than this is shifted round it.
    float nudge;
    // A walk through the air that clips the top of a ledge by no more than this is lifted onto it.
    float ledge;
    // Which way is up for this move, if `has_up`.
    struct hw_vec2 up;
    // Only solids on these layers block this move. The default is all.
    uint64_t mask;
    // Mobile actors on these layers are pushed ahead.
    uint64_t shove;
    // Mobile actors on these layers do not block a slide or a walk. The actor yields to them instead.
    uint64_t crowd;
    bool has_up;
    // Whether a walk follows the floor over crests and down slopes, as it does by default.
    bool snap;
    // Whether to pass through the one-way colliders and tiles that the actor starts on.
    bool drop;
    // Whether to take along the actors that stand on this one.
    bool carry;
    // Whether the sideways part of a walk is a length along the floor.
    bool follow;
    uint64_t reserved[8];
} hw_move;

// What a move came to. An hw_details has the rest.
typedef struct hw_moved {
    // Where the actor ended.
    struct hw_vec2 at;
    // The displacement asked for, less what surfaces took from it: what to carry into the next frame.
    struct hw_vec2 velocity;
    // How many surfaces stopped or turned it.
    uint32_t hit_count;
    bool on_floor;
    bool on_wall;
    bool on_ceiling;
    // Whether it started inside a solid with no way out, and so went nowhere.
    bool is_stuck;
    uint64_t reserved[3];
} hw_moved;

// What a move met. Like a list, it must start zeroed, is filled anew by each call, and must be freed.
//
// The `index` of the functions that read it is the place in the list of hw_move_all, and otherwise 0.
typedef struct hw_details {
    void *internal;
} hw_details;

// An entry of hw_move_all. Many may point to one `how`.
typedef struct hw_motion {
    struct hw_actor actor;
    struct hw_vec2 by;
    const struct hw_move *how;
} hw_motion;

typedef struct hw_turned {
    struct hw_vec2 at;
    struct hw_angle angle;
    // How far it got.
    struct hw_angle by;
    bool is_stuck;
    uint64_t reserved[3];
} hw_turned;

// A place on a collider that a query or a move met.
typedef struct hw_hit {
    struct hw_actor actor;
    struct hw_collider collider;
    // The actor's tag.
    uint64_t tag;
    uint64_t collider_tag;
    uint64_t layers;
    struct hw_vec2 point;
    // The unit vector out of the surface.
    struct hw_vec2 normal;
    // How far the ray, shape or actor had gone.
    float distance;
    // The cell, if `in_grid`.
    struct hw_cell cell;
    // The character of that cell.
    uint32_t tile;
    // If not, nothing was hit and all else is zero.
    bool found;
    bool in_grid;
    uint64_t reserved[2];
} hw_hit;

typedef struct hw_hit_list {
    struct hw_hit *items;
    size_t count;
    size_t allocated;
} hw_hit_list;

// Where a platform ended.
typedef struct hw_carried {
    struct hw_vec2 at;
    struct hw_angle angle;
    uint64_t reserved[2];
} hw_carried;

typedef uint32_t hw_way;

// How to push out.
typedef struct hw_push {
    uint32_t version;
    hw_way way;
    // For HW_ALONG.
    struct hw_vec2 direction;
    // How far it may go, if `has_limit`. Otherwise that is the diagonal of the actor's bounds.
    float limit;
    bool has_limit;
    uint64_t reserved[4];
} hw_push;

typedef struct hw_pushed {
    struct hw_vec2 at;
    struct hw_vec2 by;
    // Whether there was no way out within the limit.
    bool is_stuck;
    uint64_t reserved[2];
} hw_pushed;

typedef uint32_t hw_surface;

// Whether a query sees a collider. It may be asked more than once, in any order, and must give the same answer. It may
// read the world but not change it, and must return, not jump or throw.
typedef bool (*hw_test)(void *context, const struct hw_collider_info *collider);

// What a query sees. Where one is asked for, NULL sees the solids on all layers.
typedef struct hw_filter {
    uint32_t version;
    // Whether it sees sensors too.
    bool sensors;
    // Whether hw_point, hw_region and hw_cells leave out what they only touch.
    bool strict;
    // The layers that it sees; by default all.
    uint64_t mask;
    // An actor to leave out. It need not be in the world any more.
    struct hw_actor exclude;
    // More actors to leave out.
    const struct hw_actor *without;
    size_t without_count;
    // If not NULL, only the colliders that pass it are seen.
    hw_test only;
    void *context;
    uint64_t reserved[6];
} hw_filter;

// An entry of hw_rays.
typedef struct hw_line {
    struct hw_vec2 from;
    struct hw_vec2 to;
} hw_line;

typedef struct hw_cell_list {
    struct hw_cell *items;
    size_t count;
    size_t allocated;
} hw_cell_list;

typedef struct hw_spot {
    struct hw_vec2 at;
    bool found;
} hw_spot;

// A world as it was when saved.
typedef struct hw_snapshot {
    uint64_t id;
} hw_snapshot;

typedef struct hw_byte_list {
    uint8_t *items;
    size_t count;
    size_t allocated;
} hw_byte_list;

// What an outline stands for. The first three are also what a map's selector makes of what it picks.
typedef uint32_t hw_role;

typedef struct hw_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} hw_color;

typedef struct hw_camera {
    uint32_t version;
    // How many pixels a unit of the world takes.
    float zoom;
    // The point of the world in the middle of the picture.
    struct hw_vec2 center;
    // The picture's width and height in pixels.
    struct hw_vec2 size;
    uint64_t reserved[3];
} hw_camera;

typedef struct hw_drawing {
    uint32_t version;
    // Whether to mark the point and normal of each overlap in view.
    bool contacts;
    bool has_layers;
    // If `has_layers`, only the colliders on these are drawn.
    uint64_t layers;
    uint64_t reserved[4];
} hw_drawing;

typedef struct hw_outline {
    // Two or more, in pixels. They are in the list of points that hw_outlines was given.
    const struct hw_vec2 *points;
    size_t point_count;
    struct hw_collider collider;
    hw_role role;
    struct hw_color color;
    // Whether a line joins the last point to the first.
    bool is_closed;
    uint64_t reserved[2];
} hw_outline;

typedef struct hw_outline_list {
    struct hw_outline *items;
    size_t count;
    size_t allocated;
} hw_outline_list;

// The silhouettes of a picture: one for each patch of solid pixels, in the order of their first pixels.
typedef struct hw_tracing {
    uint64_t id;
    size_t count;
} hw_tracing;

// Picks tiles, IntGrid cells and objects, and says what they become.
typedef struct hw_selector {
    uint32_t version;
    // HW_SOLID, HW_ONE_WAY or HW_SENSOR.
    hw_role role;
    // Such as "layer:Walls" or "class:Spike".
    const char *text;
    // If `has_layers`, the collision layers of what is picked.
    uint64_t layers;
    // If `has_mask`, its mask.
    uint64_t mask;
    bool has_layers;
    bool has_mask;
    uint64_t reserved[4];
} hw_selector;

// How to load a map. It needs a selector, or `guess`.
typedef struct hw_map_options {
    uint32_t version;
    // Whether to guess more selectors. The guess may change with the release: put what it picked in your game.
    bool guess;
    const struct hw_selector *selectors;
    size_t selector_count;
    // The one level to load, or NULL.
    const char *level;
    // The path of the Tiled project that has the defaults of classes, or NULL for the nearest.
    const char *project;
    // Where the editor's origin lands in the world.
    struct hw_vec2 at;
    // The length of one of the editor's pixels in the world.
    float scale;
    uint64_t reserved[8];
} hw_map_options;

// A Tiled map or world, or an LDtk project, as one load put it into a world. All text that it gives lasts until it is freed.
typedef struct hw_map {
    uint64_t id;
} hw_map;

typedef struct hw_file {
    // As a map's references lead to it: "maps/cave.tmx" with "../tiles/rock.tsx" asks for "tiles/rock.tsx".
    const char *path;
    const void *bytes;
    size_t count;
} hw_file;

typedef uint32_t hw_part_kind;

// A cell as the editor counts it, which on an infinite map may be negative.
typedef struct hw_map_cell {
    int32_t column;
    int32_t row;
} hw_map_cell;

// A level, layer, object or source. It needs no freeing. What its kind does not have is zero, or "".
typedef struct hw_part {
    hw_part_kind kind;
    // Of an object.
    struct hw_angle angle;
    struct hw_map map;
    const char *name;
    const char *class_name;
    // An object's id in Tiled, or its iid in LDtk.
    const char *id;
    // The centre of an object's or a level's box in the world.
    struct hw_vec2 at;
    struct hw_vec2 size;
    // An object's actor, unless it is a marker.
    struct hw_actor actor;
    // A source's cell, if `has_cell`.
    struct hw_map_cell cell;
    // If `has_tile`: Tiled's global tile id with its flip bits, the IntGrid value, or an LDtk tile's id plus 1.
    uint32_t tile;
    bool has_cell;
    bool has_tile;
    uint64_t internal[16];
    uint64_t reserved[4];
} hw_part;

typedef struct hw_part_list {
    struct hw_part *items;
    size_t count;
    size_t allocated;
} hw_part_list;

typedef struct hw_text_list {
    const char **items;
    size_t count;
    size_t allocated;
} hw_text_list;

typedef uint32_t hw_value_kind;

// A custom property in Tiled, or a field in LDtk. It needs no freeing.
typedef struct hw_value {
    hw_value_kind kind;
    // Whether `flag` holds it, as it also does for the text "true" or "false".
    bool is_bool;
    bool flag;
    // Whether `number` holds it, as it also does for a number typed as text.
    bool is_number;
    double number;
    // "" unless it is HW_TEXT.
    const char *text;
    // Its name in a list of properties or members, and otherwise "".
    const char *name;
    struct hw_map map;
    const void *internal;
    uint64_t reserved[2];
} hw_value;

typedef struct hw_value_list {
    struct hw_value *items;
    size_t count;
    size_t allocated;
} hw_value_list;

// A selector, and what it decided.
typedef struct hw_pick {
    const char *selector;
    // Why the guess chose it, or "" if it was given.
    const char *reason;
    uint64_t cells;
    uint64_t objects;
    hw_role role;
    // Whether the guess is unsure of it.
    bool is_weak;
    uint64_t reserved[2];
} hw_pick;

typedef struct hw_pick_list {
    struct hw_pick *items;
    size_t count;
    size_t allocated;
} hw_pick_list;

#define HW_OK 0

// A value is not allowed, or the call is not for this kind of actor or shape.
#define HW_BAD_INPUT 1

#define HW_NULL_POINTER 2

#define HW_SHORT_ARRAY 3

// The actor or collider is not in the world: most likely it was removed.
#define HW_STALE_HANDLE 4

// The actor, collider or map is of another world.
#define HW_WRONG_WORLD 5

// The world, shape, snapshot, tracing or map was freed, or never made.
#define HW_FREED 6

// A filter's test tried to change the world that was being asked.
#define HW_BUSY 7

// The bytes are not a saved world, are damaged, or are from a newer release.
#define HW_BAD_SAVE 8

// A file is missing or cannot be read.
#define HW_UNREADABLE 9

// A file is damaged, or is not a map.
#define HW_BAD_FILE 10

// A map is past a limit, or too many things have been made and not freed.
#define HW_TOO_LARGE 11

// No selector was given, and the guess was not asked for or found nothing solid.
#define HW_NOTHING_SOLID 12

// The map has no marker, object, layer or level of that name.
#define HW_NOT_FOUND 13

// A fault in hitwell itself. Unlike any other status, it may leave the world half changed.
#define HW_INTERNAL 14

#define HW_NO_SHAPE 0

#define HW_CIRCLE 1

#define HW_RECT 2

#define HW_CAPSULE 3

#define HW_SEGMENT 4

#define HW_POLYGON 5

#define HW_POLYLINE 6

#define HW_TILES 7

// A player, an enemy or a bullet: blocked by solids, carried and pushed by platforms.
#define HW_MOBILE 0

// A wall or a trigger zone. Two fixed actors never meet.
#define HW_FIXED 1

// A lift, a door or a crusher. Nothing blocks it, and it carries and pushes mobile actors.
#define HW_PLATFORM 2

// The rest of the move goes along the surface. For top-down games.
#define HW_SLIDE 0

// Platformer rules: keeps its pace on slopes, stays on the ground over crests, and never creeps while it stands.
#define HW_WALK 1

// The move ends at the first solid.
#define HW_STOP 2

// The rest of the move is reflected.
#define HW_BOUNCE 3

// Nothing blocks the actor. The solids that would have are listed as hits.
#define HW_PASS 4

// By the shortest step in any direction.
#define HW_SHORTEST 0

// By the shortest step in one direction.
#define HW_ALONG 1

// Along the line from the centre of the deepest solid through the centre of the actor.
#define HW_ALONG_CENTERS 2

#define HW_FLOOR 0

#define HW_WALL 1

#define HW_CEILING 2

#define HW_SOLID 0

#define HW_SENSOR 1

#define HW_ONE_WAY 2

#define HW_OVERLAPPING 3

#define HW_CONTACT 4

// There is no such part.
#define HW_NO_PART 0

#define HW_LEVEL 1

// A layer, or a group of layers.
#define HW_LAYER 2

// A Tiled object or an LDtk entity.
#define HW_OBJECT 3

// Only to ask for: the objects that got no collider, such as spawn points.
#define HW_MARKER 4

// What an actor, a collider or a cell was made from.
#define HW_SOURCE 5

// There is no property of that name.
#define HW_NO_VALUE 0

// A field that is not set.
#define HW_NULL 1

#define HW_BOOL 2

#define HW_NUMBER 3

// A string, a colour, a file's path or the name of an enum's value.
#define HW_TEXT 4

#define HW_LIST 5

// Named values: a Tiled class, or an LDtk point or reference.
#define HW_MEMBERS 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last refused call was refused, or "". The text lasts until the next one is.
// It is "" once the thread has begun to exit.
const char *hw_last_error(void);

// The library's version, such as "0.1.0".
const char *hw_version(void);

struct hw_angle hw_degrees(float degrees);

struct hw_angle hw_radians(float radians);

float hw_angle_to_radians(struct hw_angle angle);

// The angle from +x to a vector. Unlike atan2 it is the same on every target.
struct hw_angle hw_angle_of(struct hw_vec2 vector);

// The unit vector at an angle from +x. Unlike sin and cos it is the same on every target.
struct hw_vec2 hw_angle_direction(struct hw_angle angle);

float hw_vec2_length(struct hw_vec2 vector);

float hw_vec2_distance(struct hw_vec2 a, struct hw_vec2 b);

float hw_vec2_dot(struct hw_vec2 a, struct hw_vec2 b);

// The vector with a length of 1, or zero if it is zero.
struct hw_vec2 hw_vec2_normalize(struct hw_vec2 vector);

// The vector after a quarter turn from +x toward +y.
struct hw_vec2 hw_vec2_perp(struct hw_vec2 vector);

struct hw_vec2 hw_vec2_rotate(struct hw_vec2 vector, struct hw_angle angle);

// Where a point of something at this pose is in the world.
struct hw_vec2 hw_pose_to_world(struct hw_pose pose, struct hw_vec2 point);

// Makes an empty world where y points down, as on a screen.
hw_status hw_world_new(struct hw_world *world);

// Makes an empty world where y points up.
hw_status hw_world_new_y_up(struct hw_world *world);

// Makes a copy, in which the same handles hold. Only what moves is copied.
hw_status hw_world_clone(struct hw_world world, struct hw_world *clone);

// Here as with all that can be freed, a zeroed handle is no error, and freeing twice is HW_FREED.
hw_status hw_world_free(struct hw_world world);

// Changes the tolerance from its default of 1/512, which suits both pixels and metres. Nothing may have been spawned.
hw_status hw_set_tolerance(struct hw_world world, float tolerance);

hw_status hw_get_world(struct hw_world world, struct hw_world_info *info);

// Displaces every actor alike, to keep the action near the origin. It causes no event.
hw_status hw_shift(struct hw_world world, struct hw_vec2 by);

struct hw_shape hw_shape_circle(float radius);

// A rectangle of this width and height, centred on the origin.
struct hw_shape hw_shape_rect(struct hw_vec2 size);

// The capsule that fills this width and height, centred on the origin.
struct hw_shape hw_shape_capsule(struct hw_vec2 size);

hw_status hw_shape_segment(struct hw_vec2 from, struct hw_vec2 to, struct hw_shape *shape);

// A solid polygon, which may be concave but may not cross itself.
hw_status hw_shape_polygon(const struct hw_vec2 *points, size_t count, struct hw_shape *shape);

// A line through points, with no inside.
hw_status hw_shape_polyline(const struct hw_vec2 *points, size_t count, struct hw_shape *shape);

hw_status hw_shape_rounded_rect(struct hw_vec2 size, float radius, struct hw_shape *shape);

// A slice of a circle that points along +x, whose whole width is `spread`.
hw_status hw_shape_sector(float radius, struct hw_angle spread, struct hw_shape *shape);

// Gives a shape that is freed and changed apart from this one. Its points or cells are not copied.
hw_status hw_shape_clone(struct hw_shape shape, struct hw_shape *clone);

// It does nothing to a plain value.
hw_status hw_shape_free(struct hw_shape shape);

// Gives the refusal that a world would give this shape, if any.
hw_status hw_shape_check(struct hw_shape shape);

// The points of a segment, polygon or polyline. Other shapes have none.
hw_status hw_shape_points(struct hw_shape shape, struct hw_point_list *points);

// Whether two shapes touch or intersect, with no world. It uses the default tolerance, and y points down.
hw_status hw_shape_overlaps(struct hw_shape a,
                            struct hw_pose a_pose,
                            struct hw_shape b,
                            struct hw_pose b_pose,
                            bool *overlaps);

hw_status hw_shape_contact(struct hw_shape a,
                           struct hw_pose a_pose,
                           struct hw_shape b,
                           struct hw_pose b_pose,
                           struct hw_contact *contact);

struct hw_tile hw_tile_new(uint32_t symbol, struct hw_shape shape);

// A grid from rows of characters, the top one first. Its top-left corner is at the origin.
//
// '#' is a full cell, '.' and ' ' are empty, and any other character needs hw_tiles_legend. Short rows end in empty cells.
hw_status hw_tiles_from_rows(struct hw_vec2 cell_size,
                             const char *const *rows,
                             size_t count,
                             struct hw_shape *tiles);

// A grid from the character of each cell, row by row.
hw_status hw_tiles_from_array(struct hw_vec2 cell_size,
                              struct hw_cell size,
                              const uint32_t *symbols,
                              size_t count,
                              struct hw_shape *tiles);

// A grid that is empty but for these cells. Its cost follows the cells given.
hw_status hw_tiles_from_cells(struct hw_vec2 cell_size,
                              struct hw_cell size,
                              const struct hw_filled_cell *cells,
                              size_t count,
                              struct hw_shape *tiles);

// Adds to a grid's legend. Naming a character again adds another shape to its cells. Colliders that were already given
// the grid stay as they are.
hw_status hw_tiles_legend(struct hw_shape tiles, const struct hw_tile *entries, size_t count);

hw_status hw_get_tiles(struct hw_shape tiles, struct hw_tiles_info *info);

// The character of a cell, which is '.' for an empty one, or HW_OUTSIDE.
hw_status hw_tiles_get(struct hw_shape tiles, struct hw_cell cell, uint32_t *symbol);

// Each cell that is not empty. The order is not row by row.
hw_status hw_tiles_filled(struct hw_shape tiles, struct hw_filled_cell_list *cells);

// An entry of the legend, in the order of their characters. Its shape must be freed.
hw_status hw_tiles_legend_entry(struct hw_shape tiles, size_t index, struct hw_tile *entry);

// Changes a cell of a grid in a world to '#', '.' or a character of its legend.
hw_status hw_set_tile(struct hw_world world, struct hw_collider grid, struct hw_cell cell, uint32_t to);

// Changes every cell of a grid whose centre is in a shape, which is placed in the world. `changed` may be NULL.
hw_status hw_fill(struct hw_world world,
                  struct hw_collider grid,
                  struct hw_shape shape,
                  struct hw_pose pose,
                  uint32_t to,
                  uint32_t *changed);

// A solid of this shape, on layer 0, that meets every layer. The shape must not be freed before this is used.
struct hw_collider_def hw_collider_def_new(struct hw_shape shape);

// Adds a collider to an actor. `collider` may be NULL.
hw_status hw_attach(struct hw_world world,
                    struct hw_actor actor,
                    const struct hw_collider_def *def,
                    struct hw_collider *collider);

// Removes a collider. Its overlaps end at the next tick. Doing so twice is no error. `was_there` may be NULL.
hw_status hw_detach(struct hw_world world, struct hw_collider collider, bool *was_there);

// Changes a collider, keeping its handle. With HW_NO_SHAPE it keeps its shape too.
hw_status hw_set(struct hw_world world, struct hw_collider collider, const struct hw_collider_def *def);

// Gives a mobile actor's collider a new shape, if there is room. The actor shifts so that it reaches as far in the
// direction `keep` as it did: down keeps its feet. `resized` may be NULL.
hw_status hw_resize(struct hw_world world,
                    struct hw_collider collider,
                    struct hw_shape shape,
                    struct hw_vec2 keep,
                    struct hw_resized *resized);

hw_status hw_get_collider(struct hw_world world, struct hw_collider collider, struct hw_collider_info *info);

// A collider's shape as it is now. Free it before changing a grid, or the change has to copy the grid's index.
hw_status hw_get_shape(struct hw_world world, struct hw_collider collider, struct hw_shape *shape);

// The colliders that it overlapped at the last tick.
hw_status hw_collider_overlaps(struct hw_world world, struct hw_collider collider, struct hw_collider_list *others);

// Every collider, in the order of their handles.
hw_status hw_colliders(struct hw_world world, struct hw_collider_list *colliders);

struct hw_actor_def hw_actor_def_new(hw_actor_kind kind, struct hw_vec2 at);

// Adds an actor with its colliders, whose handles hw_actor_colliders gives. `actor` may be NULL.
hw_status hw_spawn(struct hw_world world,
                   const struct hw_actor_def *def,
                   const struct hw_collider_def *colliders,
                   size_t count,
                   struct hw_actor *actor);

// Removes an actor with its colliders. Their overlaps end at the next tick. Doing so twice is no error, since a bullet
// can hit two enemies in one tick. `was_there` may be NULL.
hw_status hw_despawn(struct hw_world world, struct hw_actor actor, bool *was_there);

// Teleports an actor of any kind. Nothing blocks it, and it touches nothing on the way.
hw_status hw_place(struct hw_world world, struct hw_actor actor, struct hw_vec2 at);

// Places many actors. A list with a bad entry in it, or with an actor twice, is refused whole.
hw_status hw_place_all(struct hw_world world, const struct hw_placement *places, size_t count);

// Turns an actor about its position. Like hw_place, it is a teleport.
hw_status hw_set_angle(struct hw_world world, struct hw_actor actor, struct hw_angle angle);

hw_status hw_set_kind(struct hw_world world, struct hw_actor actor, hw_actor_kind kind);

hw_status hw_set_tag(struct hw_world world, struct hw_actor actor, uint64_t tag);

// Makes two actors neither block nor overlap each other, until that is undone. Queries still see both.
hw_status hw_ignore(struct hw_world world, struct hw_actor actor, struct hw_actor other);

// Undoes hw_ignore. Either actor may be gone. `did_ignore` may be NULL.
hw_status hw_unignore(struct hw_world world, struct hw_actor actor, struct hw_actor other, bool *did_ignore);

hw_status hw_ignores(struct hw_world world, struct hw_actor actor, struct hw_actor other, bool *ignores);

// HW_STALE_HANDLE says that the actor is gone.
hw_status hw_get_actor(struct hw_world world, struct hw_actor actor, struct hw_actor_info *info);

// Its colliders, in the order attached.
hw_status hw_actor_colliders(struct hw_world world, struct hw_actor actor, struct hw_collider_list *colliders);

// The colliders that any of its own overlapped at the last tick.
hw_status hw_actor_overlaps(struct hw_world world, struct hw_actor actor, struct hw_collider_list *others);

// Every actor, in the order of their handles.
hw_status hw_actors(struct hw_world world, struct hw_actor_list *actors);

// Lists each pair of colliders that has begun or ceased to overlap since the last tick. The list is yours, so a loop
// over it may change the world. `events` may be NULL.
hw_status hw_tick(struct hw_world world, struct hw_event_list *events);

// Ticks, and calls a handler twice for each event, once for each owner. Either handler may be NULL.
//
// A handler may change the world. That shows in the next tick, and the second owner hears even if the first has
// despawned it.
hw_status hw_tick_with(struct hw_world world, hw_handler on_begin_overlap, hw_handler on_end_overlap, void *context);

struct hw_move hw_move_new(hw_mode mode);

// Moves a mobile actor by a displacement. At any speed it never passes through a solid or ends inside one, and the
// next tick hears of all that it touched on the way. `moved` and `details` may be NULL.
hw_status hw_move_by(struct hw_world world,
                     struct hw_actor actor,
                     struct hw_vec2 by,
                     const struct hw_move *how,
                     struct hw_moved *moved,
                     struct hw_details *details);

// What hw_move_by would give, with nothing changed or touched.
hw_status hw_preview(struct hw_world world,
                     struct hw_actor actor,
                     struct hw_vec2 by,
                     const struct hw_move *how,
                     struct hw_moved *moved,
                     struct hw_details *details);

// Moves many mobile actors over one stretch of time, and writes a result for each into `moved`, which has room for
// `capacity`. A list with a bad move in it, or with an actor twice, is refused whole. `details` may be NULL.
hw_status hw_move_all(struct hw_world world,
                      const struct hw_motion *moves,
                      size_t count,
                      struct hw_moved *moved,
                      size_t capacity,
                      struct hw_details *details);

// Turns a mobile actor about its position, never through a solid. Of `how`, only the mode and the mask count.
// `turned` and `hits` may be NULL.
hw_status hw_turn(struct hw_world world,
                  struct hw_actor actor,
                  struct hw_angle by,
                  const struct hw_move *how,
                  struct hw_turned *turned,
                  struct hw_hit_list *hits);

// Moves a platform, which nothing stops. `moved` gets the actors that it carried or pushed, and `crushed` those that
// could not get out of its way. Each of the three results may be NULL.
hw_status hw_move_platform(struct hw_world world,
                           struct hw_actor platform,
                           struct hw_vec2 by,
                           struct hw_carried *carried,
                           struct hw_actor_list *moved,
                           struct hw_actor_list *crushed);

// Turns a platform about its position. It carries, pushes and crushes as hw_move_platform does.
hw_status hw_turn_platform(struct hw_world world,
                           struct hw_actor platform,
                           struct hw_angle by,
                           struct hw_carried *carried,
                           struct hw_actor_list *moved,
                           struct hw_actor_list *crushed);

// Sets a mobile actor to go with another's moves and turns, touching or not. A zeroed `on` lets it go.
hw_status hw_ride(struct hw_world world, struct hw_actor actor, struct hw_actor on);

struct hw_push hw_push_new(hw_way way);

// Moves a mobile actor out of all the solids that it is sunk in, and leaves it touching. `pushed` may be NULL.
hw_status hw_push_out(struct hw_world world,
                      struct hw_actor actor,
                      const struct hw_push *push,
                      struct hw_pushed *pushed);

// The floor, wall or ceiling that the actor ended against, if any.
hw_status hw_details_surface(const struct hw_details *details, size_t index, hw_surface surface, struct hw_hit *hit);

// The surfaces that stopped or turned the move, in order.
hw_status hw_details_hits(const struct hw_details *details, size_t index, struct hw_hit_list *hits);

// The actors that it shoved or carried.
hw_status hw_details_shoved(const struct hw_details *details, size_t index, struct hw_actor_list *shoved);

// Passes your own velocity, in any unit, through the surfaces that the move met.
hw_status hw_details_deflect(const struct hw_details *details,
                             size_t index,
                             struct hw_vec2 velocity,
                             struct hw_vec2 *deflected);

// Leaves it zeroed. It may be NULL.
void hw_details_free(struct hw_details *details);

struct hw_filter hw_filter_new(void);

// The first hit on the line from one point to another.
hw_status hw_ray(struct hw_world world,
                 struct hw_vec2 from,
                 struct hw_vec2 to,
                 const struct hw_filter *filter,
                 struct hw_hit *hit);

// Each collider's first hit by a ray, nearest first.
hw_status hw_ray_all(struct hw_world world,
                     struct hw_vec2 from,
                     struct hw_vec2 to,
                     const struct hw_filter *filter,
                     struct hw_hit_list *hits);

// hw_ray for each line, into `hits`, which has room for `capacity`.
hw_status hw_rays(struct hw_world world,
                  const struct hw_line *rays,
                  size_t count,
                  const struct hw_filter *filter,
                  struct hw_hit *hits,
                  size_t capacity);

// Sweeps a shape along a line, and gives what would stop it. The hit's distance is how far the shape gets.
hw_status hw_cast(struct hw_world world,
                  struct hw_shape shape,
                  struct hw_pose from,
                  struct hw_vec2 to,
                  const struct hw_filter *filter,
                  struct hw_hit *hit);

// Each collider's first hit by a cast that nothing stops, nearest first.
hw_status hw_cast_all(struct hw_world world,
                      struct hw_shape shape,
                      struct hw_pose from,
                      struct hw_vec2 to,
                      const struct hw_filter *filter,
                      struct hw_hit_list *hits);

// The colliders that a point is in or on, sorted by handle.
hw_status hw_point(struct hw_world world,
                   struct hw_vec2 at,
                   const struct hw_filter *filter,
                   struct hw_collider_list *colliders);

// The colliders that a shape overlaps, sorted by handle.
hw_status hw_region(struct hw_world world,
                    struct hw_shape shape,
                    struct hw_pose pose,
                    const struct hw_filter *filter,
                    struct hw_collider_list *colliders);

// The cells of a grid whose tiles a shape overlaps, row by row. Of the filter only `strict` counts.
hw_status hw_cells(struct hw_world world,
                   struct hw_collider grid,
                   struct hw_shape shape,
                   struct hw_pose pose,
                   const struct hw_filter *filter,
                   struct hw_cell_list *cells);

// The nearest point of any collider `within` a distance, which may be infinite.
hw_status hw_nearest(struct hw_world world,
                     struct hw_vec2 at,
                     float within,
                     const struct hw_filter *filter,
                     struct hw_hit *hit);

// The same for each of the `count` nearest colliders, nearest first.
hw_status hw_nearest_few(struct hw_world world,
                         struct hw_vec2 at,
                         size_t count,
                         float within,
                         const struct hw_filter *filter,
                         struct hw_hit_list *hits);

// The polygon of all that rays from a point reach `within` a radius. The triangles from `at` to each side fill it.
hw_status hw_visible(struct hw_world world,
                     struct hw_vec2 at,
                     float within,
                     const struct hw_filter *filter,
                     struct hw_point_list *points);

// What is visible in a cone whose middle points `toward` an angle, and whose whole width is `spread`.
hw_status hw_visible_in_cone(struct hw_world world,
                             struct hw_vec2 at,
                             float within,
                             struct hw_angle toward,
                             struct hw_angle spread,
                             const struct hw_filter *filter,
                             struct hw_point_list *points);

// The nearest position `within` a distance where a shape is in nothing. It may lie beyond a wall.
hw_status hw_free_spot(struct hw_world world,
                       struct hw_shape shape,
                       struct hw_pose pose,
                       float within,
                       const struct hw_filter *filter,
                       struct hw_spot *spot);

// Whether a shape lies wholly within colliders, taken together.
hw_status hw_covered(struct hw_world world,
                     struct hw_shape shape,
                     struct hw_pose pose,
                     const struct hw_filter *filter,
                     bool *covered);

// The distance or depth between two colliders, whatever their layers and flags.
hw_status hw_get_contact(struct hw_world world, struct hw_collider a, struct hw_collider b, struct hw_contact *contact);

// Saves all that later calls depend on. Fixed actors, grids and polygons are shared, not copied.
hw_status hw_save(struct hw_world world, struct hw_snapshot *snapshot);

// Goes back to a saved state. From there the same calls give the same results, handles and events as they did.
//
// The world then takes the handles of the one that was saved. If the snapshot came from bytes, it goes on taking its own.
hw_status hw_restore(struct hw_world world,
                     struct hw_snapshot snapshot);

// A number that stands for all that hw_save would keep. It is the same on every target and in every language, but may
// change with the release.
hw_status hw_hash(struct hw_world world, uint64_t *hash);

// What hw_hash would be if every tag were 0, for a game whose tags are addresses.
hw_status hw_hash_without_tags(struct hw_world world, uint64_t *hash);

// The bytes are the same on every target and in every language, and will open in every later release.
hw_status hw_snapshot_to_bytes(struct hw_snapshot snapshot, struct hw_byte_list *bytes);

// The bytes may come from anywhere: what is not a whole saved world is HW_BAD_SAVE.
hw_status hw_snapshot_from_bytes(const void *bytes, size_t count, struct hw_snapshot *snapshot);

// Gives another snapshot, with bytes of the game's own to be stored with the world under the same checksum.
hw_status hw_snapshot_with_extra(struct hw_snapshot snapshot,
                                 const void *extra,
                                 size_t count,
                                 struct hw_snapshot *with_extra);

hw_status hw_snapshot_extra(struct hw_snapshot snapshot, struct hw_byte_list *extra);

hw_status hw_snapshot_free(struct hw_snapshot snapshot);

// A short name in lower case, or "" for what is not a role.
const char *hw_role_name(hw_role role);

// Its colour, which shows on hw_background. What is not a role is transparent.
struct hw_color hw_role_color(hw_role role);

struct hw_color hw_background(void);

struct hw_camera hw_camera_new(struct hw_vec2 center, struct hw_vec2 size);

// A camera for a picture of this size that shows every collider that is drawn.
hw_status hw_camera_fit(struct hw_world world, struct hw_vec2 size, struct hw_camera *camera);

hw_status hw_camera_to_pixel(struct hw_world world,
                             const struct hw_camera *camera,
                             struct hw_vec2 point,
                             struct hw_vec2 *pixel);

hw_status hw_camera_to_world(struct hw_world world,
                             const struct hw_camera *camera,
                             struct hw_vec2 pixel,
                             struct hw_vec2 *point);

struct hw_drawing hw_drawing_new(void);

// The outline of each collider that the camera sees. `points` gets the points of them all. `drawing` may be NULL.
hw_status hw_outlines(struct hw_world world,
                      const struct hw_camera *camera,
                      const struct hw_drawing *drawing,
                      struct hw_outline_list *outlines,
                      struct hw_point_list *points);

// Traces a picture with a byte for each pixel, row by row, that is 0 unless it is solid. Each outline stays `within`
// so many pixels of the true one: 0 keeps every step, and 1 makes slopes of them.
hw_status hw_trace(struct hw_cell size, float within, const uint8_t *pixels, size_t count, struct hw_tracing *tracing);

// The corners of a silhouette's outer edge, clockwise as seen in the picture.
hw_status hw_silhouette_outline(struct hw_tracing tracing, size_t index, struct hw_point_list *points);

hw_status hw_silhouette_hole_count(struct hw_tracing tracing, size_t index, size_t *count);

// The corners of one of its holes, anticlockwise.
hw_status hw_silhouette_hole(struct hw_tracing tracing, size_t index, size_t hole, struct hw_point_list *points);

// A polygon that is solid but for the holes. `pixel` is a pixel's width and height in the world.
hw_status hw_silhouette_to_shape(struct hw_tracing tracing, size_t index, struct hw_vec2 pixel, struct hw_shape *shape);

hw_status hw_tracing_free(struct hw_tracing tracing);

// Loads a map from the disk. Every actor that it spawns is fixed.
hw_status hw_map_load(struct hw_world world,
                      const char *path,
                      const struct hw_map_options *options,
                      struct hw_map *map);

// Loads a map with every file taken from memory. `path` is that of one of them.
hw_status hw_map_load_with(struct hw_world world,
                           const char *path,
                           const struct hw_map_options *options,
                           const struct hw_file *files,
                           size_t count,
                           struct hw_map *map);

// Its actors, in the order of the file.
hw_status hw_map_actors(struct hw_map map, struct hw_actor_list *actors);

// Despawns those of its actors that are still there.
hw_status hw_map_unload(struct hw_map map, struct hw_world world);

// Its actors stay in the world.
hw_status hw_map_free(struct hw_map map);

struct hw_selector hw_selector_new(hw_role role, const char *text);

struct hw_map_options hw_map_options_new(void);

// Every HW_LEVEL, HW_LAYER, HW_OBJECT or HW_MARKER, in the order of the file.
hw_status hw_map_parts(struct hw_map map, hw_part_kind kind, struct hw_part_list *parts);

// The first HW_LAYER, HW_OBJECT or HW_MARKER of a name, in any letter case. An object or marker may also be named by its
// class. If there is none, the message of HW_NOT_FOUND lists those that there are.
hw_status hw_map_find(struct hw_map map,
                      hw_part_kind kind,
                      const char *name,
                      struct hw_part *part);

// What a collider was made from, or HW_NO_PART if it is not of this map. It still answers after a despawn.
hw_status hw_map_source(struct hw_map map, struct hw_collider collider, struct hw_part *source);

hw_status hw_map_actor_source(struct hw_map map, struct hw_actor actor, struct hw_part *source);

// What is now in a cell of one of its grids. `cell` is as the collider counts it, as from hw_cells.
hw_status hw_map_cell_source(struct hw_map map,
                             struct hw_world world,
                             struct hw_collider grid,
                             struct hw_cell cell,
                             struct hw_part *source);

// The object or the cell that a ray, a cast or a move hit.
hw_status hw_map_hit_source(struct hw_map map, struct hw_world world, const struct hw_hit *hit, struct hw_part *source);

// The part of a kind that this one is in, or HW_NO_PART: a source's HW_OBJECT, the HW_LAYER of a source or an object, the
// group (HW_LAYER) of a layer, or the HW_LEVEL of any of them.
hw_status hw_part_parent(const struct hw_part *part,
                         hw_part_kind kind,
                         struct hw_part *parent);

// The LDtk tags of an object or a source.
hw_status hw_part_tags(const struct hw_part *part, struct hw_text_list *tags);

// The points in the world of an object that is a polygon or a polyline.
hw_status hw_part_points(const struct hw_part *part, struct hw_point_list *points);

// The centre in the world of one of the editor's cells.
hw_status hw_layer_center_of(const struct hw_part *layer, struct hw_map_cell cell, struct hw_vec2 *center);

// Changes one of the editor's cells in play. A `tile` of 0 empties it. The selectors of the load decide what it becomes.
hw_status hw_map_set_tile(struct hw_map map,
                          struct hw_world world,
                          const struct hw_part *layer,
                          struct hw_map_cell cell,
                          uint32_t tile);

// A property by its name in any letter case, or HW_NO_VALUE. It may come from a template, a tile, a class or a layer.
hw_status hw_part_property(const struct hw_part *part, const char *name, struct hw_value *value);

hw_status hw_part_properties(const struct hw_part *part, struct hw_value_list *values);

// The items of an HW_LIST or the members of an HW_MEMBERS. Other values have none.
hw_status hw_value_items(const struct hw_value *value, struct hw_value_list *items);

// The member of that name, or HW_NO_VALUE.
hw_status hw_value_member(const struct hw_value *value, const char *name, struct hw_value *member);

// The selectors that were given, and then those that were guessed.
hw_status hw_map_picks(struct hw_map map, struct hw_pick_list *picks);

// What else the guess weighed and left out.
hw_status hw_map_alternatives(struct hw_map map, struct hw_pick_list *picks);

// What was odd but could be loaded, in words for people.
hw_status hw_map_warnings(struct hw_map map, struct hw_text_list *warnings);

void hw_part_list_free(struct hw_part_list *list);

void hw_value_list_free(struct hw_value_list *list);

void hw_pick_list_free(struct hw_pick_list *list);

void hw_text_list_free(struct hw_text_list *list);

// Freeing a list leaves it zeroed, ready to be used again. It may be NULL.
void hw_actor_list_free(struct hw_actor_list *list);

void hw_collider_list_free(struct hw_collider_list *list);

void hw_event_list_free(struct hw_event_list *list);

void hw_hit_list_free(struct hw_hit_list *list);

void hw_point_list_free(struct hw_point_list *list);

void hw_cell_list_free(struct hw_cell_list *list);

void hw_filled_cell_list_free(struct hw_filled_cell_list *list);

void hw_outline_list_free(struct hw_outline_list *list);

void hw_byte_list_free(struct hw_byte_list *list);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HITWELL_H */
