// Wendway for C++17: move-only owners over wendway.h, which documents the structs. MIT OR Apache-2.0.
// Generated from wendway.h and bindings/cpp/wendway.hpp.in by `cargo xtask header`.
//
// Nothing here throws. A call gives a Status, or a Result that holds a value as well; check it before use.
// An option struct starts from ww::defaults<WwMover>(). One with lists, such as WwErrand, also comes as ww::Errand,
// which holds them in vectors. A list fills a vector of yours, and does not allocate once that has grown large enough.

#ifndef WENDWAY_HPP
#define WENDWAY_HPP

#include <algorithm>
#include <cstdio>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "wendway.h"

namespace ww {

// How a call went. It converts to true for WW_OK.
class [[nodiscard]] Status {
  public:
    Status(WwStatus code = WW_OK, const char *message = nullptr) : code_(code), message_(message) {}

    explicit operator bool() const { return code_ == WW_OK; }
    WwStatus code() const { return code_; }

    // Why it failed. Read it before this thread's next failed call.
    const char *message() const { return message_ ? message_ : code_ == WW_OK ? "" : ww_last_message(); }

  private:
    WwStatus code_;
    const char *message_;
};

// A status with a value, which is zero or empty unless the call succeeded.
template <class T> class [[nodiscard]] Result : public Status {
  public:
    Result(Status status, T value = T()) : Status(status), value_(std::move(value)) {}

    T &operator*() & { return value_; }
    const T &operator*() const & { return value_; }
    T operator*() && { return std::move(value_); }
    T *operator->() { return &value_; }
    const T *operator->() const { return &value_; }

  private:
    T value_;
};

// An argument that is a vector, an array, a braced list, or a pointer and a count. It owns nothing.
template <class T> class Span {
  public:
    Span() = default;
    Span(const T *data, size_t size) : data_(data), size_(size) {}
    Span(std::initializer_list<T> items) : Span(std::data(items), items.size()) {}
    template <class Items, class = std::enable_if_t<
                               std::is_convertible_v<decltype(std::data(std::declval<const Items &>())), const T *>>>
    Span(const Items &items) : Span(std::data(items), std::size(items)) {}

    const T *data() const { return data_; }
    size_t size() const { return size_; }

  private:
    const T *data_ = nullptr;
    size_t size_ = 0;
};

// An argument that may be left out, or given as {}, for the defaults.
template <class T> class Optional {
  public:
    Optional() = default;
    Optional(const T &value) : value_(value) {}
    template <class Holder, class = std::enable_if_t<std::is_convertible_v<const Holder &, T>>>
    Optional(const Holder &holder) : value_(holder) {}

    const T *get() const { return value_ ? &*value_ : nullptr; }

  private:
    std::optional<T> value_;
};

// Fails if the library is older than this header. Making any object checks this.
inline Status check_version(uint32_t found = ww_version()) {
    if (found >= WW_VERSION) {
        return WW_OK;
    }
    static thread_local char message[96];
    std::snprintf(message, sizeof message, "Wendway %d.%d.%d or later is wanted, but the library is %u.%u.%u",
                  WW_VERSION / 10000, WW_VERSION / 100 % 100, WW_VERSION % 100, found / 10000, found / 100 % 100,
                  found % 100);
    return {WW_NOT_READY, message};
}

// Libraries with the same number give the same bits from the same calls. Keep it with a replay.
inline uint32_t simulation_version() { return ww_simulation_version(); }

// An option struct with its defaults.
template <class T> T defaults() = delete;

namespace detail {

template <class Handle, WwStatus (*destroy)(Handle)> class Owner {
  public:
    Owner() = default;
    // Takes over a handle from the C API.
    explicit Owner(Handle handle) : handle_(handle) {}
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Owner old(std::exchange(handle_, other.release()));
        return *this;
    }
    ~Owner() {
        if (handle_.id != 0) {
            destroy(handle_);
        }
    }

    Handle handle() const { return handle_; }
    // Gives the handle up without destroying it.
    Handle release() { return std::exchange(handle_, Handle{}); }

  private:
    Handle handle_{};
};

// A longer list is beyond every limit, and is refused as one of the greatest count.
template <class Items> uint32_t count(const Items &items) {
    return static_cast<uint32_t>(std::min<size_t>(items.size(), UINT32_MAX));
}

template <class T> const T *first(const std::vector<T> &items) { return items.empty() ? nullptr : items.data(); }

template <class T> T *room(std::vector<T> *items, size_t size) {
    if (items) {
        items->resize(size);
    }
    return items ? items->data() : nullptr;
}

inline Status unequal_lengths() { return {WW_INVALID_ARGUMENT, "there must be as many values as ids"}; }

template <class T> T filled(WwStatus (*init)(T *, uint32_t)) {
    T value{};
    init(&value, sizeof value);
    return value;
}

template <class T, class Call> Result<T> get(Call call, T value = T{}) {
    const WwStatus status = call(&value);
    return {status, value};
}

template <class T, class Call> Result<T> describe(Call call) {
    T value{};
    value.size = sizeof value;
    return get(call, value);
}

template <class Call> Result<bool> ask(Call call) {
    const Result<uint32_t> answer = get<uint32_t>(call);
    return {answer, *answer != 0};
}

template <class Object, class Handle, class Call> Result<Object> make(Call call) {
    const Status version = check_version();
    const Result<Handle> made = version ? get<Handle>(call) : Result<Handle>(version);
    return {made, Object(*made)};
}

// Another thread may lengthen the list between two tries.
template <class Items, class Call> Status list(Items &items, Call call) {
    WwStatus status = WW_BUFFER_TOO_SMALL;
    for (uint32_t found = std::max(count(items), 1U); status == WW_BUFFER_TOO_SMALL;) {
        items.resize(std::max<size_t>(found, std::min<size_t>(items.capacity(), 4096)));
        status = call(items.data(), count(items), &found);
        // Text comes with a closing zero, which a string keeps for itself.
        items.resize(status == WW_OK ? found - std::is_same_v<Items, std::string> : 0);
    }
    return status;
}

// Takes every event that waits.
template <class Event, class Call> Status poll(std::vector<Event> &events, Call call) {
    Event batch[64];
    events.clear();
    for (uint32_t taken = std::size(batch); taken == std::size(batch);) {
        if (const WwStatus status = call(batch, taken, &taken); status != WW_OK) {
            return status;
        }
        events.insert(events.end(), batch, batch + taken);
    }
    return WW_OK;
}

} // namespace detail

template <> inline WwMover defaults<WwMover>() { return detail::filled(ww_mover_init); }
template <> inline WwGridOptions defaults<WwGridOptions>() { return detail::filled(ww_grid_options_init); }
template <> inline WwBody defaults<WwBody>() { return detail::filled(ww_body_init); }
template <> inline WwLayout defaults<WwLayout>() { return detail::filled(ww_layout_init); }
template <> inline WwTextOptions defaults<WwTextOptions>() { return detail::filled(ww_text_options_init); }
template <> inline WwFloorMap defaults<WwFloorMap>() { return detail::filled(ww_floor_map_init); }
template <> inline WwMesh defaults<WwMesh>() { return detail::filled(ww_mesh_init); }
template <> inline WwBakeOptions defaults<WwBakeOptions>() { return detail::filled(ww_bake_options_init); }
template <> inline WwHelperEdge defaults<WwHelperEdge>() { return detail::filled(ww_helper_edge_init); }
template <> inline WwFence defaults<WwFence>() { return detail::filled(ww_fence_init); }
template <> inline WwExtraFloor defaults<WwExtraFloor>() { return detail::filled(ww_extra_floor_init); }
template <> inline WwArea defaults<WwArea>() { return detail::filled(ww_area_init); }
template <> inline WwBreakable defaults<WwBreakable>() { return detail::filled(ww_breakable_init); }
template <> inline WwScatter defaults<WwScatter>() { return detail::filled(ww_scatter_init); }
template <> inline WwSightOptions defaults<WwSightOptions>() { return detail::filled(ww_sight_options_init); }
template <> inline WwRouteQuery defaults<WwRouteQuery>() { return detail::filled(ww_route_query_init); }
template <> inline WwFieldQuery defaults<WwFieldQuery>() { return detail::filled(ww_field_query_init); }
template <> inline WwCoverOptions defaults<WwCoverOptions>() { return detail::filled(ww_cover_options_init); }
template <> inline WwFollowerOptions defaults<WwFollowerOptions>() { return detail::filled(ww_follower_options_init); }
template <> inline WwColliderOptions defaults<WwColliderOptions>() { return detail::filled(ww_collider_options_init); }
template <> inline WwBakeRequest defaults<WwBakeRequest>() { return detail::filled(ww_bake_request_init); }
template <> inline WwSwarmOptions defaults<WwSwarmOptions>() { return detail::filled(ww_swarm_options_init); }
template <> inline WwGroupOptions defaults<WwGroupOptions>() { return detail::filled(ww_group_options_init); }
template <> inline WwAgentOptions defaults<WwAgentOptions>() { return detail::filled(ww_agent_options_init); }
template <> inline WwHandling defaults<WwHandling>() { return detail::filled(ww_handling_init); }
template <> inline WwTeamRules defaults<WwTeamRules>() { return detail::filled(ww_team_rules_init); }
template <> inline WwOrderOptions defaults<WwOrderOptions>() { return detail::filled(ww_order_options_init); }
template <> inline WwMoveOptions defaults<WwMoveOptions>() { return detail::filled(ww_move_options_init); }
template <> inline WwPawnOptions defaults<WwPawnOptions>() { return detail::filled(ww_pawn_options_init); }
template <> inline WwDeliveryOptions defaults<WwDeliveryOptions>() { return detail::filled(ww_delivery_options_init); }
template <> inline WwErrand defaults<WwErrand>() { return detail::filled(ww_errand_init); }
template <> inline WwDesireOptions defaults<WwDesireOptions>() { return detail::filled(ww_desire_options_init); }
template <> inline WwPlacement defaults<WwPlacement>() { return detail::filled(ww_placement_init); }
template <> inline WwNode defaults<WwNode>() { return detail::filled(ww_node_init); }
template <> inline WwEdge defaults<WwEdge>() { return detail::filled(ww_edge_init); }
template <> inline WwWalkerOptions defaults<WwWalkerOptions>() { return detail::filled(ww_walker_options_init); }
template <> inline WwSpawn defaults<WwSpawn>() { return detail::filled(ww_spawn_init); }
template <> inline WwConvoyRequest defaults<WwConvoyRequest>() { return detail::filled(ww_convoy_request_init); }
template <> inline WwAuditOptions defaults<WwAuditOptions>() { return detail::filled(ww_audit_options_init); }

// A WwTextOptions with its defaults, and vectors for its lists.
struct TextOptions {
    WwCell first = defaults<WwTextOptions>().first;
    std::vector<WwSymbol> symbols;

    operator WwTextOptions() const {
        WwTextOptions plain = defaults<WwTextOptions>();
        plain.first = first;
        plain.symbols = detail::first(symbols);
        plain.symbol_count = detail::count(symbols);
        plain.symbol_stride = sizeof(WwSymbol);
        return plain;
    }
};

// A WwRouteQuery with its defaults, and vectors for its lists.
struct RouteQuery {
    WwVec3 from = defaults<WwRouteQuery>().from;
    WwVec3 to = defaults<WwRouteQuery>().to;
    uint32_t closest = defaults<WwRouteQuery>().closest;
    uint32_t straighten = defaults<WwRouteQuery>().straighten;
    uint32_t by_cells = defaults<WwRouteQuery>().by_cells;
    std::vector<WwVec3> starts;
    std::vector<WwVec3> goals;
    uint32_t reach = defaults<WwRouteQuery>().reach;
    float range = defaults<WwRouteQuery>().range;
    uint32_t any_angle = defaults<WwRouteQuery>().any_angle;
    float corner_radius = defaults<WwRouteQuery>().corner_radius;
    float wall_margin = defaults<WwRouteQuery>().wall_margin;
    uint32_t follows_ground = defaults<WwRouteQuery>().follows_ground;

    operator WwRouteQuery() const {
        WwRouteQuery plain = defaults<WwRouteQuery>();
        plain.from = from;
        plain.to = to;
        plain.closest = closest;
        plain.straighten = straighten;
        plain.by_cells = by_cells;
        plain.starts = detail::first(starts);
        plain.start_count = detail::count(starts);
        plain.goals = detail::first(goals);
        plain.goal_count = detail::count(goals);
        plain.reach = reach;
        plain.range = range;
        plain.any_angle = any_angle;
        plain.corner_radius = corner_radius;
        plain.wall_margin = wall_margin;
        plain.follows_ground = follows_ground;
        return plain;
    }
};

// A WwErrand with its defaults, and vectors for its lists.
struct Errand {
    WwVec3 package = defaults<WwErrand>().package;
    float difficulty = defaults<WwErrand>().difficulty;
    float base_reward = defaults<WwErrand>().base_reward;
    uint32_t calibrated = defaults<WwErrand>().calibrated;
    uint64_t user_data = defaults<WwErrand>().user_data;
    std::vector<WwCourier> couriers;
    std::vector<WwVec3> destinations;

    operator WwErrand() const {
        WwErrand plain = defaults<WwErrand>();
        plain.package = package;
        plain.difficulty = difficulty;
        plain.base_reward = base_reward;
        plain.calibrated = calibrated;
        plain.user_data = user_data;
        plain.couriers = detail::first(couriers);
        plain.courier_count = detail::count(couriers);
        plain.courier_stride = sizeof(WwCourier);
        plain.destinations = detail::first(destinations);
        plain.destination_count = detail::count(destinations);
        return plain;
    }
};

// A WwConvoyRequest with its defaults, and vectors for its lists.
struct ConvoyRequest {
    float length = defaults<WwConvoyRequest>().length;
    uint64_t seed = defaults<WwConvoyRequest>().seed;
    WwId start = defaults<WwConvoyRequest>().start;
    WwId end = defaults<WwConvoyRequest>().end;
    uint32_t strategy = defaults<WwConvoyRequest>().strategy;
    uint32_t candidates = defaults<WwConvoyRequest>().candidates;
    uint32_t best = defaults<WwConvoyRequest>().best;
    uint32_t is_on_road = defaults<WwConvoyRequest>().is_on_road;
    WwVec3 position = defaults<WwConvoyRequest>().position;
    float length_error_weight = defaults<WwConvoyRequest>().length_error_weight;
    float centrality_weight = defaults<WwConvoyRequest>().centrality_weight;
    float separation_weight = defaults<WwConvoyRequest>().separation_weight;
    float sharp_turns_weight = defaults<WwConvoyRequest>().sharp_turns_weight;
    float climb_weight = defaults<WwConvoyRequest>().climb_weight;
    float overlap_weight = defaults<WwConvoyRequest>().overlap_weight;
    std::vector<WwId> via;

    operator WwConvoyRequest() const {
        WwConvoyRequest plain = defaults<WwConvoyRequest>();
        plain.length = length;
        plain.seed = seed;
        plain.start = start;
        plain.end = end;
        plain.strategy = strategy;
        plain.candidates = candidates;
        plain.best = best;
        plain.is_on_road = is_on_road;
        plain.position = position;
        plain.length_error_weight = length_error_weight;
        plain.centrality_weight = centrality_weight;
        plain.separation_weight = separation_weight;
        plain.sharp_turns_weight = sharp_turns_weight;
        plain.climb_weight = climb_weight;
        plain.overlap_weight = overlap_weight;
        plain.via = detail::first(via);
        plain.via_count = detail::count(via);
        return plain;
    }
};

// A WwAuditOptions with its defaults, and vectors for its lists.
struct AuditOptions {
    float leap = defaults<WwAuditOptions>().leap;
    float far_snap = defaults<WwAuditOptions>().far_snap;
    uint32_t least_floors = defaults<WwAuditOptions>().least_floors;
    std::vector<WwPlace> places;

    operator WwAuditOptions() const {
        WwAuditOptions plain = defaults<WwAuditOptions>();
        plain.leap = leap;
        plain.far_snap = far_snap;
        plain.least_floors = least_floors;
        plain.places = detail::first(places);
        plain.place_count = detail::count(places);
        plain.place_stride = sizeof(WwPlace);
        return plain;
    }
};

// One moment of a grid, a graph or a system. Unlike a save it cannot leave the process, and it is far quicker to take
// and to go back to. Reuse one, and it reuses its memory.
class Snapshot : public detail::Owner<WwSnapshot, ww_snapshot_destroy> {
  public:
    using Owner::Owner;

    // Makes an empty snapshot.
    static Result<Snapshot> create() {
        return detail::make<Snapshot, WwSnapshot>([&](WwSnapshot *out) { return ww_snapshot_create(out); });
    }
};

// The floors that a mover can stand on, and everything that joins or parts them.
class Grid : public detail::Owner<WwGrid, ww_grid_destroy> {
  public:
    using Owner::Owner;

    // Makes an empty grid.
    static Result<Grid> create(Optional<WwGridOptions> options = {}) {
        return detail::make<Grid, WwGrid>([&](WwGrid *out) { return ww_grid_create(options.get(), out); });
    }

    // Builds the indexes that speed up a mover's queries, or sharpens them after edits. They are those of its own style
    // of route, and of any other that the game has asked for. No answer depends on it, and no query waits for it. Call
    // it with a few thousand units in spare time. Gives whether nothing is left to do.
    Result<bool> prepare(Optional<WwMover> mover, uint64_t budget) {
        return detail::ask([&](uint32_t *out) { return ww_grid_prepare(handle(), mover.get(), budget, out); });
    }

    // Spends a budget on preparing for a mover, and another on one that a follower or a swarm has stepped with lately.
    // Call it in every frame, and those take turns.
    Status keep_prepared(Optional<WwMover> mover, uint64_t budget) {
        return ww_grid_keep_prepared(handle(), mover.get(), budget);
    }

    // Reads where a grid lies, as `set_transform` has last put it,.
    Result<WwGridPose> get_pose() const {
        return detail::get<WwGridPose>(
            [&](WwGridPose *out) { return ww_grid_get_pose(handle(), out, sizeof(WwGridPose)); });
    }

    // Says how many bytes a grid may keep of the links of single floors, which it works out where they are read. The
    // limit is 64 MiB at first, and is not saved. No answer depends on it.
    Status set_cache_limit(uint64_t bytes) { return ww_grid_set_cache_limit(handle(), bytes); }

    // Moves, turns or skews a grid: each axis says where one unit along that axis of the grid points in the world.
    // Features and agents keep their places on it, and travel times do not change.
    Status set_transform(WwVec3 x_axis, WwVec3 y_axis, WwVec3 z_axis, WwVec3 origin) {
        return ww_grid_set_transform(handle(), x_axis, y_axis, z_axis, origin);
    }

    // Counts a grid's floors and memory.
    Result<WwGridInfo> get_info() const {
        return detail::describe<WwGridInfo>([&](WwGridInfo *out) { return ww_grid_get_info(handle(), out); });
    }

    // A hash of everything that affects a grid's answers. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_grid_checksum(handle(), out); });
    }

    // The cell that holds a position, whether or not it has a floor.
    Result<WwCell> cell_at(WwVec3 position) const {
        return detail::get<WwCell>([&](WwCell *out) { return ww_grid_cell_at(handle(), position, out); });
    }

    // The middle of a cell's floor, at its true height; the middle of the cell's bottom if it has none.
    Result<WwVec3> position_of(WwCell cell) const {
        return detail::get<WwVec3>([&](WwVec3 *out) { return ww_grid_position_of(handle(), cell, out); });
    }

    // Moves a position onto the nearest floor within the snap tolerance, or gives `WW_OFF_GRID`.
    Result<WwSnap> snap(WwVec3 position) const {
        return detail::describe<WwSnap>([&](WwSnap *out) { return ww_grid_snap(handle(), position, out); });
    }

    // Describes a cell's floor, or gives `WW_OFF_GRID` if it has none.
    Result<WwFloorInfo> get_floor(WwCell cell) const {
        return detail::describe<WwFloorInfo>([&](WwFloorInfo *out) { return ww_grid_get_floor(handle(), cell, out); });
    }

    // Lists the cells that a mover can stand in, by rising x, then y, then z.
    Status list_floors(Optional<WwMover> mover, std::vector<WwCell> &cells) const {
        return detail::list(cells, [&](WwCell *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_floors(handle(), mover.get(), items, sizeof(WwCell), capacity, count);
        });
    }

    // Makes an empty grid whose cells and limits suit these bodies, which get the numbers from 1 up. A mover has the
    // first of them, unless it names another as its `body`.
    static Result<Grid> create_for_bodies(Span<WwBody> bodies, Optional<WwLayout> layout = {}) {
        return detail::make<Grid, WwGrid>([&](WwGrid *out) {
            return ww_grid_create_for_bodies(bodies.data(), sizeof(WwBody), detail::count(bodies), layout.get(), out);
        });
    }

    // Adds a body to those that use a grid, and gives its number. It walks on no ground that is steeper than the level
    // was baked for.
    Result<uint32_t> add_body(const WwBody &body) {
        return detail::get<uint32_t>([&](uint32_t *out) { return ww_grid_add_body(handle(), &body, out); });
    }

    // Reads the body with this number.
    Result<WwBody> get_body(uint32_t number) const {
        return detail::describe<WwBody>([&](WwBody *out) { return ww_grid_get_body(handle(), number, out); });
    }

    // Lays a flat map from text: rows of characters, or a Moving AI `.map`. `.` and `G` are ground, `#`, `@`, `O` and
    // `T` are walls, and `_` is a pit. In plain rows `S` is swamp (cost factor 3) and `W` is water (6). Under a Moving
    // AI header `S` is ground, and nobody walks into `W`. A ragged or truncated map, or an unknown character, gives
    // `WW_BAD_TEXT` and a message with the line.
    Status load_text(std::string_view text, Optional<WwTextOptions> options = {}) {
        return ww_grid_load_text(handle(), text.data(), detail::count(text), options.get());
    }

    // Lays a flat map or a height map from arrays.
    Status set_floors(const WwFloorMap &map) { return ww_grid_set_floors(handle(), &map); }

    // Adds solid blocks. One with enough headroom above it carries a floor.
    Status add_blocks(Span<WwBlock> blocks) {
        return ww_grid_add_blocks(handle(), blocks.data(), sizeof(WwBlock), detail::count(blocks));
    }

    // Makes floors and fences from triangles. Those without area are skipped, and features stay.
    Status bake(const WwMesh &mesh, Optional<WwBakeOptions> options = {}) {
        return ww_grid_bake(handle(), &mesh, options.get());
    }

    // Gives a cell a floor, or changes the one that it has. `lift` is how high in the cell it lies, from 0 up to 1.
    Status set_floor(WwCell cell, float lift, float cost, uint32_t tags) {
        return ww_grid_set_floor(handle(), cell, lift, cost, tags);
    }

    // Takes a cell's floor away. If that is the top of a block, the block stays and cannot be walked on.
    Status remove_floor(WwCell cell) { return ww_grid_remove_floor(handle(), cell); }

    // Fills a cell. Its top is the floor of the cell above, unless `cost` is 0.
    Status set_block(WwCell cell, float cost, uint32_t tags) { return ww_grid_set_block(handle(), cell, cost, tags); }

    // Empties a cell of solid ground.
    Status remove_block(WwCell cell) { return ww_grid_remove_block(handle(), cell); }

    // Adds a helper edge, or gives `WW_OFF_GRID` if an end snaps to no floor.
    Result<WwId> add_helper_edge(const WwHelperEdge &edge) {
        return detail::get<WwId>([&](WwId *out) { return ww_grid_add_helper_edge(handle(), &edge, out); });
    }

    // Moves, reprices or switches a helper edge, which keeps its id.
    Status set_helper_edge(WwId id, const WwHelperEdge &edge) { return ww_grid_set_helper_edge(handle(), id, &edge); }

    // Reads a helper edge back as it was last given, so that one field of it can be changed.
    Result<WwHelperEdge> get_helper_edge(WwId id) const {
        return detail::describe<WwHelperEdge>(
            [&](WwHelperEdge *out) { return ww_grid_get_helper_edge(handle(), id, out); });
    }

    // Puts a fence between two floors that share a side. With `one_way` 1 it stops only steps from `from` to `to`.
    Result<WwId> forbid_connection(WwCell from, WwCell to, bool one_way) {
        return detail::get<WwId>(
            [&](WwId *out) { return ww_grid_forbid_connection(handle(), from, to, one_way ? 1 : 0, out); });
    }

    // Adds a fence, or gives `WW_OFF_GRID` if no part of it stands by a floor.
    Result<WwId> add_fence(const WwFence &fence) {
        return detail::get<WwId>([&](WwId *out) { return ww_grid_add_fence(handle(), &fence, out); });
    }

    // Moves or changes a fence, which keeps its id.
    Status set_fence(WwId id, const WwFence &fence) { return ww_grid_set_fence(handle(), id, &fence); }

    // Adds an extra floor.
    Result<WwId> add_extra_floor(const WwExtraFloor &floor) {
        return detail::get<WwId>([&](WwId *out) { return ww_grid_add_extra_floor(handle(), &floor, out); });
    }

    // Moves or changes an extra floor, which keeps its id.
    Status set_extra_floor(WwId id, const WwExtraFloor &floor) { return ww_grid_set_extra_floor(handle(), id, &floor); }

    // Adds a blocker or a cost area.
    Result<WwId> add_area(const WwArea &area) {
        return detail::get<WwId>([&](WwId *out) { return ww_grid_add_area(handle(), &area, out); });
    }

    // Moves or changes a blocker or a cost area, which keeps its id.
    Status set_area(WwId id, const WwArea &area) { return ww_grid_set_area(handle(), id, &area); }

    // Removes a helper edge, fence, extra floor or area, and restores what was beneath it.
    Status remove_feature(WwId id) { return ww_grid_remove_feature(handle(), id); }

    // The game's own value of a helper edge, fence, extra floor or area.
    Result<uint64_t> get_user_data(WwId id) const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_grid_get_user_data(handle(), id, out); });
    }

    // Makes edits in order, each seeing those before it. If one is bad, none is made and the message names it. `ids`
    // gets for each edit the id of its feature, or 0.
    Status apply_edits(Span<WwEdit> edits, std::vector<WwId> *ids = nullptr) {
        return ww_grid_apply_edits(handle(), edits.data(), sizeof(WwEdit), detail::count(edits),
                                   detail::room(ids, edits.size()));
    }

    // Would these edits cut these places off? Sets `reachable` to 1 for each pair that would still have a route and to
    // 0 for the rest, and leaves the grid exactly as it was.
    Status preview_edits(Span<WwEdit> edits, Span<WwPair> pairs, Optional<WwMover> mover,
                         std::vector<uint32_t> &reachable) {
        return ww_grid_preview_edits(handle(), edits.data(), sizeof(WwEdit), detail::count(edits), pairs.data(),
                                     detail::count(pairs), mover.get(), detail::room(&reachable, pairs.size()));
    }

    // Says what it takes to break a blocker or a fence. A swarm's agents then weigh that against the way round, and one
    // that chooses it stops before it until the game removes it. To all else it stays a wall.
    Status set_breakable(WwId id, const WwBreakable &breakable) {
        return ww_grid_set_breakable(handle(), id, &breakable);
    }

    // Reads what it takes to break a feature.
    Result<WwBreakable> get_breakable(WwId id) const {
        return detail::describe<WwBreakable>(
            [&](WwBreakable *out) { return ww_grid_get_breakable(handle(), id, out); });
    }

    // Says what tagged ground costs the movers that hold certain keys, in place of all that was said before. Routes,
    // fields, quotes and swarms take it as an edit of the ground with those tags.
    Status set_tag_costs(Span<WwTagCost> costs) {
        return ww_grid_set_tag_costs(handle(), costs.data(), sizeof(WwTagCost), detail::count(costs));
    }

    // Lists the tag costs, as they were last given.
    Status list_tag_costs(std::vector<WwTagCost> &costs) const {
        return detail::list(costs, [&](WwTagCost *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_tag_costs(handle(), items, sizeof(WwTagCost), capacity, count);
        });
    }

    // The seconds that `mover` needs from `from` to `to`: along its straight line if it has a body, and else by cells.
    // Gives `WW_NO_ROUTE` if there is no way, or an end lies in a wall, in the air or off the level.
    Result<double> shortest_time(WwVec3 from, WwVec3 to, Optional<WwMover> mover = {}) const {
        return detail::get<double>(
            [&](double *out) { return ww_grid_shortest_time(handle(), from, to, mover.get(), out); });
    }

    // As `shortest_time` for these pairs. A pair without a route does not fail the call.
    Status shortest_times(Span<WwPair> pairs, Optional<WwMover> mover, std::vector<WwTime> &times) const {
        return ww_grid_shortest_times(handle(), pairs.data(), detail::count(pairs), mover.get(),
                                      detail::room(&times, pairs.size()));
    }

    // Which of many goals is reached soonest from `from`, in one search, or `WW_NO_ROUTE`.
    Result<uint32_t> nearest_goal(WwVec3 from, Span<WwVec3> goals, Optional<WwMover> mover = {},
                                  double *seconds = nullptr) const {
        return detail::get<uint32_t>([&](uint32_t *out) {
            return ww_grid_nearest_goal(handle(), from, goals.data(), detail::count(goals), mover.get(), out, seconds);
        });
    }

    // From which of many starts `to` is reached soonest, in one search, or `WW_NO_ROUTE`.
    Result<uint32_t> nearest_start(Span<WwVec3> starts, WwVec3 to, Optional<WwMover> mover = {},
                                   double *seconds = nullptr) const {
        return detail::get<uint32_t>([&](uint32_t *out) {
            return ww_grid_nearest_start(handle(), starts.data(), detail::count(starts), to, mover.get(), out, seconds);
        });
    }

    // Gives whether there is a route. On a prepared grid this seldom needs a search.
    Result<bool> is_reachable(WwVec3 from, WwVec3 to, Optional<WwMover> mover = {}) const {
        return detail::ask([&](uint32_t *out) { return ww_grid_is_reachable(handle(), from, to, mover.get(), out); });
    }

    // Gives whether the straight line crosses only floors and steps that `mover` can take.
    Result<bool> line_of_sight(WwVec3 from, WwVec3 to, Optional<WwMover> mover = {}) const {
        return detail::ask([&](uint32_t *out) { return ww_grid_line_of_sight(handle(), from, to, mover.get(), out); });
    }

    // Finds a grid's junctions, and lists them by rising x, then y, then z.
    Status list_junctions(Optional<WwMover> mover, std::vector<WwJunction> &junctions) const {
        return detail::list(junctions, [&](WwJunction *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_junctions(handle(), mover.get(), items, sizeof(WwJunction), capacity, count);
        });
    }

    // The nearest point that `mover` can stand on, however far. Gives `WW_NO_ROUTE` only if it can stand nowhere.
    Result<WwVec3> nearest_point(WwVec3 position, Optional<WwMover> mover = {}) const {
        return detail::get<WwVec3>(
            [&](WwVec3 *out) { return ww_grid_nearest_point(handle(), position, mover.get(), out); });
    }

    // As `nearest_point` for these positions.
    Status nearest_points(Span<WwVec3> positions, Optional<WwMover> mover, std::vector<WwSpot> &spots) const {
        return ww_grid_nearest_points(handle(), positions.data(), detail::count(positions), mover.get(),
                                      detail::room(&spots, positions.size()));
    }

    // The nearest point of those that `mover` can get to from `from`. Gives `WW_NO_ROUTE` if it cannot stand there.
    Result<WwVec3> nearest_reachable_point(WwVec3 position, WwVec3 from, Optional<WwMover> mover = {}) const {
        return detail::get<WwVec3>(
            [&](WwVec3 *out) { return ww_grid_nearest_reachable_point(handle(), position, from, mover.get(), out); });
    }

    // As `nearest_reachable_point` for these pairs, each of a start and a position.
    Status nearest_reachable_points(Span<WwPair> pairs, Optional<WwMover> mover, std::vector<WwSpot> &spots) const {
        return ww_grid_nearest_reachable_points(handle(), pairs.data(), detail::count(pairs), mover.get(),
                                                detail::room(&spots, pairs.size()));
    }

    // The ground under a position, or just above it. Gives `WW_NO_ROUTE` if `mover` cannot stand there.
    Result<WwVec3> ground_point(WwVec3 position, Optional<WwMover> mover = {}) const {
        return detail::get<WwVec3>(
            [&](WwVec3 *out) { return ww_grid_ground_point(handle(), position, mover.get(), out); });
    }

    // As `ground_point` for these positions.
    Status ground_points(Span<WwVec3> positions, Optional<WwMover> mover, std::vector<WwSpot> &spots) const {
        return ww_grid_ground_points(handle(), positions.data(), detail::count(positions), mover.get(),
                                     detail::room(&spots, positions.size()));
    }

    // Walks `mover` straight from `from` toward `to`, whose height does not count, and says what stops it. Gives
    // `WW_NO_ROUTE` if it cannot stand at `from`.
    Result<WwHit> cast_ray(WwVec3 from, WwVec3 to, Optional<WwMover> mover = {}) const {
        return detail::get<WwHit>([&](WwHit *out) { return ww_grid_cast_ray(handle(), from, to, mover.get(), out); });
    }

    // As `cast_ray` for these pairs.
    Status cast_rays(Span<WwPair> pairs, Optional<WwMover> mover, std::vector<WwHit> &hits) const {
        return ww_grid_cast_rays(handle(), pairs.data(), detail::count(pairs), mover.get(),
                                 detail::room(&hits, pairs.size()));
    }

    // Where `mover` gets to if it is pushed from `from` toward `to`, sliding along what it meets. Gives `WW_NO_ROUTE`
    // if it cannot stand at `from`.
    Result<WwVec3> slide(WwVec3 from, WwVec3 to, Optional<WwMover> mover = {}) const {
        return detail::get<WwVec3>([&](WwVec3 *out) { return ww_grid_slide(handle(), from, to, mover.get(), out); });
    }

    // As `slide` for these pairs.
    Status slide_all(Span<WwPair> pairs, Optional<WwMover> mover, std::vector<WwSpot> &spots) const {
        return ww_grid_slide_all(handle(), pairs.data(), detail::count(pairs), mover.get(),
                                 detail::room(&spots, pairs.size()));
    }

    // The nearest place within `range` at which `mover` would meet a wall, a fence or the edge of the ground. Gives
    // `WW_NO_ROUTE` if it cannot stand at `position`.
    Result<WwHit> nearest_wall(WwVec3 position, float range, Optional<WwMover> mover = {}) const {
        return detail::get<WwHit>(
            [&](WwHit *out) { return ww_grid_nearest_wall(handle(), position, range, mover.get(), out); });
    }

    // As `nearest_wall` for these positions.
    Status nearest_walls(Span<WwVec3> positions, float range, Optional<WwMover> mover, std::vector<WwHit> &hits) const {
        return ww_grid_nearest_walls(handle(), positions.data(), detail::count(positions), range, mover.get(),
                                     detail::room(&hits, positions.size()));
    }

    // Gives whether no solid or blocker is on the straight line between two points in the air. Gaps, drops and fences
    // hide nothing, but a cell of a flat map that has no floor is a wall.
    Result<bool> is_visible(WwVec3 from, WwVec3 to) const {
        return detail::ask([&](uint32_t *out) { return ww_grid_is_visible(handle(), from, to, out); });
    }

    // As `is_visible` for these pairs.
    Status are_visible(Span<WwPair> pairs, std::vector<uint8_t> &visible) const {
        return ww_grid_are_visible(handle(), pairs.data(), detail::count(pairs), detail::room(&visible, pairs.size()));
    }

    // A point that `mover` can stand on. Each floor has the same chance. Gives `WW_NO_ROUTE` if there is none.
    Result<WwVec3> random_point(const WwScatter &scatter, Optional<WwMover> mover = {}) const {
        return detail::get<WwVec3>(
            [&](WwVec3 *out) { return ww_grid_random_point(handle(), &scatter, mover.get(), out); });
    }

    // As `random_point` for these points, for little more than the cost of one.
    Status random_points(const WwScatter &scatter, uint32_t count, Optional<WwMover> mover,
                         std::vector<WwVec3> &points) const {
        return ww_grid_random_points(handle(), &scatter, count, mover.get(), detail::room(&points, count));
    }

    // Lists the field of view from a cell: the cells on its level that it sees, its own first, and the walls that stop
    // it. Whoever sees a floor is seen from there.
    Status list_seen(WwCell eye, Optional<WwSightOptions> options, std::vector<WwCell> &cells) const {
        return detail::list(cells, [&](WwCell *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_seen(handle(), eye, options.get(), items, sizeof(WwCell), capacity, count);
        });
    }

    // Lists the ground that a mover can stand on, in pieces to draw. A body's are cut from its polygons, and follow the
    // ground. Those of other movers, and of a side view, are rectangles of cells.
    Status list_floor_patches(Optional<WwMover> mover, std::vector<WwFloorPatch> &patches) const {
        return detail::list(patches, [&](WwFloorPatch *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_floor_patches(handle(), mover.get(), items, sizeof(WwFloorPatch), capacity, count);
        });
    }

    // Lists the edges of a body's polygons, each once, in pieces that follow the ground. Other movers have only walls,
    // along the sides of cells. A side view has none.
    Status list_floor_edges(Optional<WwMover> mover, std::vector<WwFloorEdge> &edges) const {
        return detail::list(edges, [&](WwFloorEdge *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_floor_edges(handle(), mover.get(), items, sizeof(WwFloorEdge), capacity, count);
        });
    }

    // Lists lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one.
    Status list_leap_lines(Optional<WwMover> mover, std::vector<WwPair> &lines) const {
        return detail::list(lines, [&](WwPair *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_list_leap_lines(handle(), mover.get(), items, sizeof(WwPair), capacity, count);
        });
    }

    // The least upright box that holds one which is turned, mirrored or skewed against the grid, as a rectangle on the
    // screen is against an isometric map. The half axes lead from the middle to three of its faces, and one may be
    // zero.
    Result<WwShape> box_around(WwVec3 center, WwVec3 half_x, WwVec3 half_y, WwVec3 half_z) {
        return detail::get<WwShape>(
            [&](WwShape *out) { return ww_grid_box_around(handle(), center, half_x, half_y, half_z, out); });
    }

    // Takes out all the ground in the columns from one cell to another, at every height, and frees its memory. They are
    // then not loaded. A feature goes too if it starts there, or has its middle there.
    Status clear_region(WwCell first, WwCell last) { return ww_grid_clear_region(handle(), first, last); }

    // Saves all that `clear_region` would take out.
    Status save_region(WwCell first, WwCell last, std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_save_region(handle(), first, last, items, capacity, count);
        });
    }

    // Loads a region's save in one go, `offset` cells from where it was, in place of the ground and the features there.
    Status load_region(Span<uint8_t> bytes, WwCell offset) {
        return ww_grid_load_region(handle(), bytes.data(), detail::count(bytes), offset);
    }

    // Whether anything has been laid in the column of a position, if only a wall, and not cleared since.
    Result<bool> is_loaded(WwVec3 position) const {
        return detail::ask([&](uint32_t *out) { return ww_grid_is_loaded(handle(), position, out); });
    }

    // Notes how a grid is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
    Status take_snapshot(const Snapshot &snapshot) { return ww_grid_take_snapshot(handle(), snapshot.handle()); }

    // Puts a grid back as it was in one of its own snapshots, at the cost of the edits between then and now. Every
    // other snapshot stays good, the later ones too.
    Status roll_back(const Snapshot &snapshot) { return ww_grid_roll_back(handle(), snapshot.handle()); }

    // Saves a grid.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_grid_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of a grid.
    static Result<Grid> load(Span<uint8_t> bytes) {
        return detail::make<Grid, WwGrid>(
            [&](WwGrid *out) { return ww_grid_load(bytes.data(), detail::count(bytes), out); });
    }

    // Puts a grid back as saved, keeping the handle. To whatever works on it, that is one large edit. The save must
    // have the same cell size and diagonal rules.
    Status restore(Span<uint8_t> bytes) { return ww_grid_restore(handle(), bytes.data(), detail::count(bytes)); }

    // Takes on the features, breakables and tag costs of a grid that it is to replace. Each feature keeps its id and
    // its place in the world. Gives how many are left out, as the cells differ and there is no floor for them. It must
    // have no features of its own.
    Result<uint32_t> adopt_features(const Grid &other) {
        return detail::get<uint32_t>(
            [&](uint32_t *out) { return ww_grid_adopt_features(handle(), other.handle(), out); });
    }
};

// Holds a route, or the search for one. Reuse it, and later queries do not allocate.
class Route : public detail::Owner<WwRoute, ww_route_destroy> {
  public:
    using Owner::Owner;

    // Makes an empty route on a grid.
    static Result<Route> create(const Grid &grid) {
        return detail::make<Route, WwRoute>([&](WwRoute *out) { return ww_route_create(grid.handle(), out); });
    }

    // Finds the quickest route at once. Fails as `shortest_time` does, and then keeps the route that it had.
    Status find(const WwRouteQuery &query, Optional<WwMover> mover = {}) {
        return ww_route_find(handle(), &query, mover.get());
    }

    // Begins a search that `advance` carries on. The old route can be read until the new one is found.
    Status start(const WwRouteQuery &query, Optional<WwMover> mover = {}) {
        return ww_route_start(handle(), &query, mover.get());
    }

    // Searches until the budget is spent. Gives whether the route is found, or gives `WW_NO_ROUTE`. The route is the
    // one that `find` would give by then: an edit restarts the search if it could matter.
    Result<bool> advance(uint64_t budget) {
        return detail::ask([&](uint32_t *out) { return ww_route_advance(handle(), budget, out); });
    }

    // Describes the route that was last found, or gives `WW_NOT_READY`.
    Result<WwRouteInfo> get_info() const {
        return detail::describe<WwRouteInfo>([&](WwRouteInfo *out) { return ww_route_get_info(handle(), out); });
    }

    // Lists the points of the route that was last found, from its start to its end.
    Status list_points(std::vector<WwRoutePoint> &points) const {
        return detail::list(points, [&](WwRoutePoint *items, uint32_t capacity, uint32_t *count) {
            return ww_route_list_points(handle(), items, sizeof(WwRoutePoint), capacity, count);
        });
    }

    // Asks whether a route still stands, from its point `first` on.
    Result<WwRouteState> check(uint32_t first) const {
        return detail::describe<WwRouteState>([&](WwRouteState *out) { return ww_route_check(handle(), first, out); });
    }
};

// The time between every floor and the nearest of some places. It notices edits by itself and repairs what they
// changed. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
class Field : public detail::Owner<WwField, ww_field_destroy> {
  public:
    using Owner::Owner;

    // Makes an empty field on a grid.
    static Result<Field> create(const Grid &grid) {
        return detail::make<Field, WwField>([&](WwField *out) { return ww_field_create(grid.handle(), out); });
    }

    // Says what a field measures from now on. It keeps its memory, and does no searching yet.
    Status start(const WwFieldQuery &query, Optional<WwMover> mover = {}) {
        return ww_field_start(handle(), &query, mover.get());
    }

    // Works until the budget is spent. Gives whether the field is exact.
    Result<bool> advance(uint64_t budget) {
        return detail::ask([&](uint32_t *out) { return ww_field_advance(handle(), budget, out); });
    }

    // The seconds between a position and the nearest place, or `WW_NO_ROUTE`.
    Result<double> time_at(WwVec3 position) {
        return detail::get<double>([&](double *out) { return ww_field_time_at(handle(), position, out); });
    }

    // As `time_at` for these positions. One without a route does not fail the call.
    Status times_at(Span<WwVec3> positions, std::vector<WwTime> &times) {
        return ww_field_times_at(handle(), positions.data(), detail::count(positions),
                                 detail::room(&times, positions.size()));
    }

    // The next step from a position toward the nearest place, or `WW_NO_ROUTE`.
    Result<WwNextStep> next_step(WwVec3 position) {
        return detail::describe<WwNextStep>(
            [&](WwNextStep *out) { return ww_field_next_step(handle(), position, out); });
    }

    // Lists every floor that a field reaches, by rising x, then y, then z.
    Status list_reached(std::vector<WwReached> &floors) const {
        return detail::list(floors, [&](WwReached *items, uint32_t capacity, uint32_t *count) {
            return ww_field_list_reached(handle(), items, sizeof(WwReached), capacity, count);
        });
    }

    // The index of the place that a field leads to from a position, or `WW_NO_ROUTE`.
    Result<uint32_t> place_at(WwVec3 position) {
        return detail::get<uint32_t>([&](uint32_t *out) { return ww_field_place_at(handle(), position, out); });
    }

    // Adds a place, with a time that is added to every trip to it, and repairs only the floors that are nearer to it.
    // Its index is the lowest that is free.
    Result<uint32_t> add_place(WwVec3 place, double start_seconds) {
        return detail::get<uint32_t>(
            [&](uint32_t *out) { return ww_field_add_place(handle(), place, start_seconds, out); });
    }

    // Removes a place, and repairs only the floors that led to it. The others keep their indexes.
    Status remove_place(uint32_t index) { return ww_field_remove_place(handle(), index); }

    // Lists the places in a field that none of `hidden_from` sees and, if there are any `targets`, that see one of
    // those, nearest first. All are given by their feet. Start the field outward from the mover, within the seconds
    // that it may take.
    Status list_cover(Span<WwVec3> hidden_from, Span<WwVec3> targets, Optional<WwCoverOptions> options,
                      std::vector<WwCover> &places) const {
        return detail::list(places, [&](WwCover *items, uint32_t capacity, uint32_t *count) {
            return ww_field_list_cover(handle(), hidden_from.data(), detail::count(hidden_from), targets.data(),
                                       detail::count(targets), options.get(), items, sizeof(WwCover), capacity, count);
        });
    }
};

// Steers one character along a route at any angle, through its jumps and rides, and finds a new route whenever it must.
// It takes no notice of others: that is what a swarm is for.
class Follower : public detail::Owner<WwFollower, ww_follower_destroy> {
  public:
    using Owner::Owner;

    // Makes a follower on a grid, with nowhere to go.
    static Result<Follower> create(const Grid &grid, Optional<WwFollowerOptions> options = {},
                                   Optional<WwMover> mover = {}) {
        return detail::make<Follower, WwFollower>(
            [&](WwFollower *out) { return ww_follower_create(grid.handle(), options.get(), mover.get(), out); });
    }

    // Changes who follows, and how. Another body or other tags bring a new route.
    Status set_options(Optional<WwFollowerOptions> options = {}, Optional<WwMover> mover = {}) {
        return ww_follower_set_options(handle(), options.get(), mover.get());
    }

    // Sends it somewhere, or as near to there as it can get. It may be called in every frame: a new route is found only
    // once the destination has moved by a tenth of the way that is left.
    Status set_destination(WwVec3 destination) { return ww_follower_set_destination(handle(), destination); }

    // Has it stand still, once any leap or ride is over.
    Status clear_destination() { return ww_follower_clear_destination(handle()); }

    // Takes a ride for done. Call it once the body has been put at the far end.
    Status end_ride() { return ww_follower_end_ride(handle()); }

    // Given where its feet are and a `WW_FOOTING_` value, says how it should move for the next seconds, in a record of
    // `size` bytes. With 0 seconds it only finds its route.
    Result<WwSteering> step(WwVec3 position, uint32_t footing, double seconds) {
        return detail::get<WwSteering>([&](WwSteering *out) {
            return ww_follower_step(handle(), position, footing, seconds, out, sizeof(WwSteering));
        });
    }

    // Given the body's velocity with gravity applied, gives the one to move it by after the last step. It keeps the
    // falling speed unless gravity is overridden, and leaves a body that has been knocked off its feet alone until it
    // has landed.
    Result<WwVec3> steer(WwVec3 velocity) {
        return detail::get<WwVec3>([&](WwVec3 *out) { return ww_follower_steer(handle(), velocity, out); });
    }

    // Lists the points of the route that it follows, which are none if it has none.
    Status list_points(std::vector<WwRoutePoint> &points) const {
        return detail::list(points, [&](WwRoutePoint *items, uint32_t capacity, uint32_t *count) {
            return ww_follower_list_points(handle(), items, sizeof(WwRoutePoint), capacity, count);
        });
    }

    // A hash of a follower's options, its route and how far it has got. Two games that differ here have gone out of
    // step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_follower_checksum(handle(), out); });
    }

    // Notes how a follower is now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_follower_take_snapshot(handle(), snapshot.handle()); }

    // Puts a follower back as it was in a snapshot. Roll the grid back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_follower_roll_back(handle(), snapshot.handle()); }

    // Saves a follower.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_follower_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of a follower. The grid must be as it was then.
    static Result<Follower> load(const Grid &grid, Span<uint8_t> bytes) {
        return detail::make<Follower, WwFollower>(
            [&](WwFollower *out) { return ww_follower_load(grid.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts a follower back as saved, keeping the handle. Restore the grid first.
    Status restore(Span<uint8_t> bytes) { return ww_follower_restore(handle(), bytes.data(), detail::count(bytes)); }
};

// Colliders to bake a level from. It belongs to no grid, and keeps copies of what it is given.
class Scenery : public detail::Owner<WwScenery, ww_scenery_destroy> {
  public:
    using Owner::Owner;

    // Makes empty scenery.
    static Result<Scenery> create() {
        return detail::make<Scenery, WwScenery>([&](WwScenery *out) { return ww_scenery_create(out); });
    }

    // Counts its colliders. An error names a collider by how many there were before it.
    Result<uint32_t> get_collider_count() const {
        return detail::get<uint32_t>([&](uint32_t *out) { return ww_scenery_get_collider_count(handle(), out); });
    }

    // Adds a box about its origin, with sides of these lengths.
    Status add_box(WwVec3 extent, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_box(handle(), extent, options.get());
    }

    // Adds a sphere about its origin.
    Status add_sphere(float radius, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_sphere(handle(), radius, options.get());
    }

    // Adds a capsule about its origin, `height` from tip to tip along its y.
    Status add_capsule(float radius, float height, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_capsule(handle(), radius, height, options.get());
    }

    // Adds a cylinder about its origin, `height` from end to end along its y.
    Status add_cylinder(float radius, float height, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_cylinder(handle(), radius, height, options.get());
    }

    // Adds the convex hull of up to 4096 vertices.
    Status add_hull(Span<WwVec3> vertices, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_hull(handle(), vertices.data(), detail::count(vertices), options.get());
    }

    // Adds triangles around solids or, if `is_two_sided`, triangles that count from both sides and have no thickness.
    Status add_mesh(const WwMesh &mesh, bool is_two_sided, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_mesh(handle(), &mesh, is_two_sided ? 1 : 0, options.get());
    }

    // Adds a terrain: rows of `width` heights along x, one unit apart, the first at its origin. The triangles around a
    // height that is NaN are left out. `holes` is empty, or says for each square between four heights whether it is
    // left out.
    Status add_height_map(uint32_t width, Span<float> heights, Span<uint8_t> holes = {},
                          Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_height_map(handle(), width, heights.data(), detail::count(heights), holes.data(),
                                         detail::count(holes), options.get());
    }

    // Adds a navmesh's convex polygons as ground. `indices` go round each in turn, and `corner_counts` is empty if all
    // are triangles. `inset` is how far its edges keep from the walls already: the radius that it was baked for.
    Status add_navmesh(Span<WwVec3> vertices, Span<uint32_t> indices, Span<uint32_t> corner_counts, float inset,
                       Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_navmesh(handle(), vertices.data(), detail::count(vertices), indices.data(),
                                      detail::count(indices), corner_counts.data(), detail::count(corner_counts), inset,
                                      options.get());
    }

    // Adds a 2D polygon, convex or not, that does not cross itself.
    Status add_polygon(Span<WwVec2> corners, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_polygon(handle(), corners.data(), detail::count(corners), options.get());
    }

    // Adds a 2D circle about its origin.
    Status add_circle(float radius, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_circle(handle(), radius, options.get());
    }

    // Adds a 2D segment with round ends. `radius` is half its width, and may be 0.
    Status add_segment(WwVec2 from, WwVec2 to, float radius, Optional<WwColliderOptions> options = {}) {
        return ww_scenery_add_segment(handle(), from, to, radius, options.get());
    }

    // Adds the colliders of another scenery, whose data it then shares.
    Status append(const Scenery &other) { return ww_scenery_append(handle(), other.handle()); }

    // The least and the greatest corner of a box that holds all of it. The grid says which way 2D shapes lie.
    Result<WwPair> get_bounds(const Grid &grid) const {
        return detail::get<WwPair>([&](WwPair *out) { return ww_scenery_get_bounds(handle(), grid.handle(), out); });
    }

    // A hash of its colliders as they lie on a grid, whatever their order. Keep it with a saved bake, to tell whether
    // the level has changed since.
    Result<uint64_t> checksum(const Grid &grid) const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_scenery_checksum(handle(), grid.handle(), out); });
    }
};

// Threads that any number of swarms can step on, and bakes run on. The library starts no others.
class Workers : public detail::Owner<WwWorkers, ww_workers_destroy> {
  public:
    using Owner::Owner;

    // Starts from 1 to 256 threads.
    static Result<Workers> create(uint32_t thread_count) {
        return detail::make<Workers, WwWorkers>([&](WwWorkers *out) { return ww_workers_create(thread_count, out); });
    }
};

// A bake under way. It does not touch its grid until it is finished, so it can run on any thread.
class BakeJob : public detail::Owner<WwBakeJob, ww_bake_job_destroy> {
  public:
    using Owner::Owner;

    // Gets ready to bake scenery into a grid. If any places are given, only the floors that can be reached from them
    // are kept. Later changes to the scenery make no difference.
    static Result<BakeJob> create(const Grid &grid, const Scenery &scenery, Optional<WwBakeRequest> request = {},
                                  Span<WwVec3> reachable_from = {}) {
        return detail::make<BakeJob, WwBakeJob>([&](WwBakeJob *out) {
            return ww_bake_job_create(grid.handle(), scenery.handle(), request.get(), reachable_from.data(),
                                      detail::count(reachable_from), out);
        });
    }

    // As `create`, for a grid that was last baked from `earlier` with the same request. It bakes only around the
    // colliders that differ, unless that is much ground, and if none does it changes nothing.
    static Result<BakeJob> create_update(const Grid &grid, const Scenery &earlier, const Scenery &scenery,
                                         Optional<WwBakeRequest> request = {}) {
        return detail::make<BakeJob, WwBakeJob>([&](WwBakeJob *out) {
            return ww_bake_job_create_update(grid.handle(), earlier.handle(), scenery.handle(), request.get(), out);
        });
    }

    // Bakes until the budget is spent. After an error it is of no more use, and gives that error again.
    Result<bool> advance(uint64_t budget) {
        return detail::ask([&](uint32_t *out) { return ww_bake_job_advance(handle(), budget, out); });
    }

    // As `advance`, with the work spread over threads. The result is the same to the last bit.
    Result<bool> advance_on(const Workers &workers, uint64_t budget) {
        return detail::ask(
            [&](uint32_t *out) { return ww_bake_job_advance_on(handle(), workers.handle(), budget, out); });
    }

    // How far it has got, from 0 to 1. It never falls, and is 1 only when the job is done.
    Result<float> get_progress() const {
        return detail::get<float>([&](float *out) { return ww_bake_job_get_progress(handle(), out); });
    }

    // How many level planes it bakes only around the other colliders.
    Result<uint32_t> get_trimmed() const {
        return detail::get<uint32_t>([&](uint32_t *out) { return ww_bake_job_get_trimmed(handle(), out); });
    }

    // Does any work that is left, and puts the result into the grid. To whatever works on that, it is one edit.
    // Features stay as they are now, and so do the changes made to the ground since the job began.
    Status finish() { return ww_bake_job_finish(handle()); }
};

// A region's save on its way into a grid, a few tiles at a time.
class RegionJob : public detail::Owner<WwRegionJob, ww_region_job_destroy> {
  public:
    using Owner::Owner;

    // Reads a region's save, to be laid `offset` cells from where it was. It does not touch the grid yet, so any thread
    // can do it.
    static Result<RegionJob> create(const Grid &grid, Span<uint8_t> bytes, WwCell offset) {
        return detail::make<RegionJob, WwRegionJob>([&](WwRegionJob *out) {
            return ww_region_job_create(grid.handle(), bytes.data(), detail::count(bytes), offset, out);
        });
    }

    // Lays tiles until the budget is spent, as one edit.
    Result<bool> advance(uint64_t budget) {
        return detail::ask([&](uint32_t *out) { return ww_region_job_advance(handle(), budget, out); });
    }

    // How far it has got, from 0 to 1.
    Result<float> get_progress() const {
        return detail::get<float>([&](float *out) { return ww_region_job_get_progress(handle(), out); });
    }

    // Lists the new ids of the features that it has added so far. Each has the value that the game gave it.
    Status list_features(std::vector<WwId> &features) const {
        return detail::list(features, [&](WwId *items, uint32_t capacity, uint32_t *count) {
            return ww_region_job_list_features(handle(), items, sizeof(WwId), capacity, count);
        });
    }
};

// Agents in groups, each group chasing its targets without entering walls or each other.
class Swarm : public detail::Owner<WwSwarm, ww_swarm_destroy> {
  public:
    using Owner::Owner;

    // Makes a swarm on a grid, with no groups or agents.
    static Result<Swarm> create(const Grid &grid, Optional<WwSwarmOptions> options = {}) {
        return detail::make<Swarm, WwSwarm>(
            [&](WwSwarm *out) { return ww_swarm_create(grid.handle(), options.get(), out); });
    }

    // Reads how a swarm behaves.
    Result<WwSwarmOptions> get_options() const {
        return detail::describe<WwSwarmOptions>(
            [&](WwSwarmOptions *out) { return ww_swarm_get_options(handle(), out); });
    }

    // Changes how a swarm behaves, from the next step.
    Status set_options(Optional<WwSwarmOptions> options = {}) { return ww_swarm_set_options(handle(), options.get()); }

    // Replaces the moving discs. Call it as often as they move. An agent that touches a disc over its target has
    // arrived.
    Status set_discs(Span<WwDisc> discs) { return ww_swarm_set_discs(handle(), discs.data(), detail::count(discs)); }

    // Moves every agent by `seconds`. A long step is made in several parts, so it is as safe as a short one.
    Status step(double seconds) { return ww_swarm_step(handle(), seconds); }

    // As `step`, with the work spread over threads. The result is the same to the last bit.
    Status step_on(const Workers &workers, double seconds) {
        return ww_swarm_step_on(handle(), workers.handle(), seconds);
    }

    // Takes the oldest events, as many as fit. `dropped` gets how many a full queue has ever lost.
    Status poll_events(std::vector<WwSwarmEvent> &events, uint64_t *dropped = nullptr) {
        return detail::poll(events, [&](WwSwarmEvent *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_poll_events(handle(), items, sizeof(WwSwarmEvent), capacity, count, dropped);
        });
    }

    // Lists the traffic stamps, in no particular order.
    Status list_traffic(std::vector<WwTrafficArrow> &arrows) const {
        return detail::list(arrows, [&](WwTrafficArrow *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_list_traffic(handle(), items, sizeof(WwTrafficArrow), capacity, count);
        });
    }

    // Counts a swarm's agents, squeezes and memory.
    Result<WwSwarmInfo> get_info() const {
        return detail::describe<WwSwarmInfo>([&](WwSwarmInfo *out) { return ww_swarm_get_info(handle(), out); });
    }

    // A hash of a swarm's agents, groups and targets. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_swarm_checksum(handle(), out); });
    }

    // Adds a group, with no target yet. `mover` gives its agents their body or size, their tags and their speed, which
    // also decides between a lift and the stairs. With no mover, it has a speed of 4.
    Result<WwId> add_group(Optional<WwGroupOptions> options = {}, Optional<WwMover> mover = {}) {
        return detail::get<WwId>(
            [&](WwId *out) { return ww_swarm_add_group(handle(), options.get(), mover.get(), out); });
    }

    // Reads what a group is like.
    Result<WwGroupOptions> get_group_options(WwId group) const {
        return detail::describe<WwGroupOptions>(
            [&](WwGroupOptions *out) { return ww_swarm_get_group_options(handle(), group, out); });
    }

    // Changes what a group is like.
    Status set_group_options(WwId group, Optional<WwGroupOptions> options = {}) {
        return ww_swarm_set_group_options(handle(), group, options.get());
    }

    // Removes a group and its agents.
    Status remove_group(WwId group) { return ww_swarm_remove_group(handle(), group); }

    // Says what a group chases or flees; each agent minds the nearest. Call it as often as the targets move. A target
    // in the air counts as on the floor beneath it. With none, the agents stand still.
    Status set_targets(WwId group, Span<WwVec3> targets) {
        return ww_swarm_set_targets(handle(), group, targets.data(), detail::count(targets));
    }

    // Reads a group's field at these cells, for drawing: the time to a target, with crowd weights included.
    Status field_times(WwId group, Span<WwCell> cells, std::vector<WwTime> &times) const {
        return ww_swarm_field_times(handle(), group, cells.data(), detail::count(cells),
                                    detail::room(&times, cells.size()));
    }

    // Adds an agent to a group at each position. If one cannot be placed, none is added. One that the game drives may
    // start in the air above a floor.
    Status add_agents(WwId group, Span<WwVec3> positions, Optional<WwAgentOptions> options = {},
                      std::vector<WwId> *ids = nullptr) {
        return ww_swarm_add_agents(handle(), group, positions.data(), detail::count(positions), options.get(),
                                   detail::room(ids, positions.size()));
    }

    // Removes agents. If one id or value is bad, nothing changes.
    Status remove_agents(Span<WwId> ids) { return ww_swarm_remove_agents(handle(), ids.data(), detail::count(ids)); }

    // Gives each of these agents a speed of its own.
    Status set_speeds(Span<WwId> ids, Span<float> speeds) {
        if (ids.size() != speeds.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_set_speeds(handle(), ids.data(), speeds.data(), detail::count(ids));
    }

    // Gives agents the speed of their group's mover again.
    Status clear_speeds(Span<WwId> ids) { return ww_swarm_clear_speeds(handle(), ids.data(), detail::count(ids)); }

    // Gives each of these agents a value of the game's own, which comes back in every read-out and event.
    Status set_user_data(Span<WwId> ids, Span<uint64_t> values) {
        if (ids.size() != values.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_set_user_data(handle(), ids.data(), values.data(), detail::count(ids));
    }

    // Pauses agents or lets them go on. A paused agent stands in the others' way and yields to nobody.
    Status set_paused(Span<WwId> ids, bool is_paused) {
        return ww_swarm_set_paused(handle(), ids.data(), detail::count(ids), is_paused ? 1 : 0);
    }

    // Hands agents to the game's physics, or takes them back.
    Status set_driven(Span<WwId> ids, bool is_driven) {
        return ww_swarm_set_driven(handle(), ids.data(), detail::count(ids), is_driven ? 1 : 0);
    }

    // Moves agents to another group. Each takes on its speed and radius, unless it has been given its own.
    Status set_group(Span<WwId> ids, WwId group) {
        return ww_swarm_set_group(handle(), ids.data(), detail::count(ids), group);
    }

    // Says where agents really are: before each step for those that the game drives, or to teleport any other. One with
    // no floor under it is off the grid until it lands. One on a helper edge stays on it.
    Status set_positions(Span<WwId> ids, Span<WwVec3> positions) {
        if (ids.size() != positions.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_set_positions(handle(), ids.data(), positions.data(), detail::count(ids));
    }

    // Sends each agent to a destination of its own, which it goes to instead of its group's targets or its orders.
    Status set_destinations(Span<WwId> ids, Span<WwVec3> destinations) {
        if (ids.size() != destinations.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_set_destinations(handle(), ids.data(), destinations.data(), detail::count(ids));
    }

    // Sends agents back to their groups' targets. That ends their orders too.
    Status clear_destinations(Span<WwId> ids) {
        return ww_swarm_clear_destinations(handle(), ids.data(), detail::count(ids));
    }

    // Puts agents that are on a helper edge down at its far end. Others are left as they are.
    Status end_rides(Span<WwId> ids) { return ww_swarm_end_rides(handle(), ids.data(), detail::count(ids)); }

    // Lists every agent. The order never changes, except that new ones take the places of those removed.
    Status list_agents(std::vector<WwAgent> &agents) const {
        return detail::list(agents, [&](WwAgent *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_list_agents(handle(), items, sizeof(WwAgent), capacity, count);
        });
    }

    // As `list_agents`, for drawing between two fixed steps: `share` runs from 0, where the last step began, to 1,
    // where it ended.
    Status list_agents_between(float share, std::vector<WwAgent> &agents) const {
        return detail::list(agents, [&](WwAgent *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_list_agents_between(handle(), share, items, sizeof(WwAgent), capacity, count);
        });
    }

    // As `list_agents_between`, with the work spread over threads.
    Status list_agents_on(const Workers &workers, float share, std::vector<WwAgent> &agents) const {
        return detail::list(agents, [&](WwAgent *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_list_agents_on(handle(), workers.handle(), share, items, sizeof(WwAgent), capacity, count);
        });
    }

    // Lists the agents whose middles are within `radius` of `center`, nearest first.
    Status list_agents_near(WwVec3 center, float radius, std::vector<WwAgent> &agents) const {
        return detail::list(agents, [&](WwAgent *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_list_agents_near(handle(), center, radius, items, sizeof(WwAgent), capacity, count);
        });
    }

    // Reads one agent.
    Result<WwAgent> get_agent(WwId id) const {
        return detail::get<WwAgent>(
            [&](WwAgent *out) { return ww_swarm_get_agent(handle(), id, out, sizeof(WwAgent)); });
    }

    // Makes agents characters, or changes their options. The game drives a character: before each step it calls
    // `set_positions` and `set_footings`, and after it reads the steering. `set_driven` with 0 undoes it.
    Status set_follower_options(Span<WwId> ids, Optional<WwFollowerOptions> options = {}) {
        return ww_swarm_set_follower_options(handle(), ids.data(), detail::count(ids), options.get());
    }

    // Says how characters' bodies stand, with a `WW_FOOTING_` value for each. At first they are weightless.
    Status set_footings(Span<WwId> ids, Span<uint32_t> footings) {
        if (ids.size() != footings.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_set_footings(handle(), ids.data(), footings.data(), detail::count(ids));
    }

    // Reads how a character should move after the last step. Its events are those since this was last called, and its
    // next point is always 0.
    Result<WwSteering> take_steering(WwId id) {
        return detail::get<WwSteering>(
            [&](WwSteering *out) { return ww_swarm_take_steering(handle(), id, out, sizeof(WwSteering)); });
    }

    // As `steer`, for characters: given each body's velocity with gravity applied, gives the one to move it by.
    Status steer(Span<WwId> ids, Span<WwVec3> velocities, std::vector<WwVec3> &steered) {
        if (ids.size() != velocities.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_steer(handle(), ids.data(), velocities.data(), detail::count(ids),
                              detail::room(&steered, ids.size()));
    }

    // Gives all of these agents one acceleration, turn rate, mass, team and stop distance.
    Status set_handling(Span<WwId> ids, const WwHandling &handling) {
        return ww_swarm_set_handling(handle(), ids.data(), detail::count(ids), &handling);
    }

    // Reads how an agent handles.
    Result<WwHandling> get_handling(WwId id) const {
        return detail::describe<WwHandling>([&](WwHandling *out) { return ww_swarm_get_handling(handle(), id, out); });
    }

    // Says whom a team's agents may push, and squeeze through.
    Status set_team_rules(uint32_t team, const WwTeamRules &rules) {
        return ww_swarm_set_team_rules(handle(), team, &rules);
    }

    // Reads what a team's agents may do to others.
    Result<WwTeamRules> get_team_rules(uint32_t team) const {
        return detail::describe<WwTeamRules>(
            [&](WwTeamRules *out) { return ww_swarm_get_team_rules(handle(), team, out); });
    }

    // Has agents hold their positions, or lets them go on. Nothing moves one that does, and routes go round it. Unlike
    // a paused agent, it still turns toward its goal and notices targets.
    Status set_holding(Span<WwId> ids, bool is_holding) {
        return ww_swarm_set_holding(handle(), ids.data(), detail::count(ids), is_holding ? 1 : 0);
    }

    // Knocks agents back. Each gains its impulse over its mass as a velocity, and slides as far as that would take it
    // in a quarter of a second, unless a wall or fence stops it. It shoves those that it runs into. The upward part
    // counts for nothing.
    Status add_impulses(Span<WwId> ids, Span<WwVec3> impulses) {
        if (ids.size() != impulses.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_add_impulses(handle(), ids.data(), impulses.data(), detail::count(ids));
    }

    // Reads how far an agent has got. For one that follows its group or marches in an order, this costs a route.
    Result<WwAgentProgress> get_progress(WwId id) const {
        return detail::get<WwAgentProgress>(
            [&](WwAgentProgress *out) { return ww_swarm_get_progress(handle(), id, out, sizeof(WwAgentProgress)); });
    }

    // Lists the corners that an agent has yet to pass, ending at its goal. There are none if it has no route, or flees.
    // For one that follows its group this is the quickest route, from which a crowd may turn it aside.
    Status list_route_ahead(WwId id, std::vector<WwAgentCorner> &corners) const {
        return detail::list(corners, [&](WwAgentCorner *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_list_route_ahead(handle(), id, items, sizeof(WwAgentCorner), capacity, count);
        });
    }

    // As `set_targets`, with one extent for all of them or one for each. Agents take the nearest free place round a
    // target, and the rest wait behind. A group that flees minds only the positions.
    Status set_sized_targets(WwId group, Span<WwVec3> targets, Span<WwExtent> extents) {
        return ww_swarm_set_sized_targets(handle(), group, targets.data(), detail::count(targets), extents.data(),
                                          detail::count(extents));
    }

    // As `set_destinations`, with one extent for all of them or one for each. Agents take the nearest free place round
    // a destination, and the rest wait behind.
    Status set_sized_destinations(Span<WwId> ids, Span<WwVec3> destinations, Span<WwExtent> extents) {
        if (ids.size() != destinations.size()) {
            return detail::unequal_lengths();
        }
        return ww_swarm_set_sized_destinations(handle(), ids.data(), destinations.data(), detail::count(ids),
                                               extents.data(), detail::count(extents));
    }

    // Orders agents of any groups and sizes to a place. An event tells when each is done, or cannot get there.
    Result<WwId> order_move(Span<WwId> ids, WwVec3 place, Optional<WwOrderOptions> options = {}) {
        return detail::get<WwId>([&](WwId *out) {
            return ww_swarm_order_move(handle(), ids.data(), detail::count(ids), place, options.get(), out);
        });
    }

    // Orders agents round these places for good, forming up at each. With one place, the other is where they set out
    // from.
    Result<WwId> order_patrol(Span<WwId> ids, Span<WwVec3> places, Optional<WwOrderOptions> options = {}) {
        return detail::get<WwId>([&](WwId *out) {
            return ww_swarm_order_patrol(handle(), ids.data(), detail::count(ids), places.data(), detail::count(places),
                                         options.get(), out);
        });
    }

    // Orders agents to keep by another. A line or a block goes behind it, and the other formations lie round it. They
    // face the way that it goes. That fails when it is removed.
    Result<WwId> order_follow(Span<WwId> ids, WwId leader, Optional<WwOrderOptions> options = {}) {
        return detail::get<WwId>([&](WwId *out) {
            return ww_swarm_order_follow(handle(), ids.data(), detail::count(ids), leader, options.get(), out);
        });
    }

    // Reads an agent's order. One that is done stays until there is another, and the agent keeps its slot.
    // `clear_destinations` ends all of its orders.
    Result<WwAgentOrder> get_order(WwId id) const {
        return detail::get<WwAgentOrder>(
            [&](WwAgentOrder *out) { return ww_swarm_get_order(handle(), id, out, sizeof(WwAgentOrder)); });
    }

    // Notes how a swarm is now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_swarm_take_snapshot(handle(), snapshot.handle()); }

    // Puts a swarm back as it was in a snapshot. Roll the grid back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_swarm_roll_back(handle(), snapshot.handle()); }

    // Saves a swarm.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_swarm_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of a swarm. The grid must be as it was then.
    static Result<Swarm> load(const Grid &grid, Span<uint8_t> bytes) {
        return detail::make<Swarm, WwSwarm>(
            [&](WwSwarm *out) { return ww_swarm_load(grid.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts a swarm back as saved, keeping the handle. Restore the grid first.
    Status restore(Span<uint8_t> bytes) { return ww_swarm_restore(handle(), bytes.data(), detail::count(bytes)); }

    // Goes over to a grid that replaces its own, which must still be there. Agents keep their ids, their places in the
    // world, their destinations and their orders. Rides end, and an agent that is too wide for its mover there shrinks
    // to fit. It is refused if the grid lacks the body of a group.
    Status move_to(const Grid &grid) { return ww_swarm_move_to(handle(), grid.handle()); }
};

// The pawns on one grid. They are no part of it, so moving one is no edit.
class Pawns : public detail::Owner<WwPawns, ww_pawns_destroy> {
  public:
    using Owner::Owner;

    // Makes a board with no pawns.
    static Result<Pawns> create(const Grid &grid, Optional<WwMoveOptions> options = {}) {
        return detail::make<Pawns, WwPawns>(
            [&](WwPawns *out) { return ww_pawns_create(grid.handle(), options.get(), out); });
    }

    // Changes how pawns mind each other.
    Status set_options(Optional<WwMoveOptions> options = {}) { return ww_pawns_set_options(handle(), options.get()); }

    // Puts a new pawn on a cell. It is refused if it cannot stand there, or another pawn is in its way. The mover gives
    // its size and its tags.
    Result<WwId> add(WwCell cell, Optional<WwPawnOptions> options = {}, Optional<WwMover> mover = {}) {
        return detail::get<WwId>(
            [&](WwId *out) { return ww_pawns_add(handle(), cell, options.get(), mover.get(), out); });
    }

    // Changes what a pawn is like. A larger one must have room.
    Status set_pawn(WwId id, Optional<WwPawnOptions> options = {}, Optional<WwMover> mover = {}) {
        return ww_pawns_set_pawn(handle(), id, options.get(), mover.get());
    }

    // Takes a pawn off the board.
    Status remove(WwId id) { return ww_pawns_remove(handle(), id); }

    // Puts a pawn on another cell, however far off. It is refused as adding one is.
    Status place(WwId id, WwCell cell) { return ww_pawns_place(handle(), id, cell); }

    // Says where a turn takes a pawn.
    Status set_goal(WwId id, WwCell goal) { return ww_pawns_set_goal(handle(), id, goal); }

    // Takes a pawn's goal away. No turn moves it then, and the others go round it.
    Status clear_goal(WwId id) { return ww_pawns_clear_goal(handle(), id); }

    // Moves every pawn that has a goal by one step at most, and says how many have moved. No two end on one cell, or
    // pass through each other. One that is on its goal steps aside for the others, whatever their team, and comes back.
    Result<uint32_t> take_turn() {
        return detail::get<uint32_t>([&](uint32_t *out) { return ww_pawns_take_turn(handle(), out); });
    }

    // Reads one pawn.
    Result<WwPawn> get_pawn(WwId id) const {
        return detail::get<WwPawn>([&](WwPawn *out) { return ww_pawns_get_pawn(handle(), id, out, sizeof(WwPawn)); });
    }

    // Lists every pawn.
    Status list_pawns(std::vector<WwPawn> &pawns) const {
        return detail::list(pawns, [&](WwPawn *items, uint32_t capacity, uint32_t *count) {
            return ww_pawns_list_pawns(handle(), items, sizeof(WwPawn), capacity, count);
        });
    }

    // The pawn that owns a cell, or 0.
    Result<WwId> pawn_at(WwCell cell) {
        return detail::get<WwId>([&](WwId *out) { return ww_pawns_pawn_at(handle(), cell, out); });
    }

    // Lists the cells that a pawn can get to with so many action points, cheapest first. Each names the one before it,
    // which gives the way there.
    Status list_range(WwId id, float points, std::vector<WwPawnStep> &steps) const {
        return detail::list(steps, [&](WwPawnStep *items, uint32_t capacity, uint32_t *count) {
            return ww_pawns_list_range(handle(), id, points, items, sizeof(WwPawnStep), capacity, count);
        });
    }

    // Lists the cheapest way for a pawn to a cell, in one move. If another pawn is there, the way ends beside that. The
    // list is empty if there is no way.
    Status list_route(WwId id, WwCell goal, std::vector<WwPawnStep> &steps) const {
        return detail::list(steps, [&](WwPawnStep *items, uint32_t capacity, uint32_t *count) {
            return ww_pawns_list_route(handle(), id, goal, items, sizeof(WwPawnStep), capacity, count);
        });
    }

    // As `list_seen`, where pawns that block sight are walls to all but their own eyes.
    Status list_seen(WwCell eye, Optional<WwSightOptions> options, std::vector<WwCell> &cells) const {
        return detail::list(cells, [&](WwCell *items, uint32_t capacity, uint32_t *count) {
            return ww_pawns_list_seen(handle(), eye, options.get(), items, sizeof(WwCell), capacity, count);
        });
    }

    // A hash of the options and the pawns. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_pawns_checksum(handle(), out); });
    }

    // Notes how pawns are now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_pawns_take_snapshot(handle(), snapshot.handle()); }

    // Puts pawns back as they were in a snapshot. Roll the grid back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_pawns_roll_back(handle(), snapshot.handle()); }

    // Saves pawns.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_pawns_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of pawns. The grid must be as it was then.
    static Result<Pawns> load(const Grid &grid, Span<uint8_t> bytes) {
        return detail::make<Pawns, WwPawns>(
            [&](WwPawns *out) { return ww_pawns_load(grid.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts pawns back as saved, keeping the handle. Restore the grid first.
    Status restore(Span<uint8_t> bytes) { return ww_pawns_restore(handle(), bytes.data(), detail::count(bytes)); }
};

// The rooms of one grid. Every call first takes in the edits since the last.
class Rooms : public detail::Owner<WwRooms, ww_rooms_destroy> {
  public:
    using Owner::Owner;

    // Finds the rooms of a grid. Every fence parts two, and so does ground with any of `door_tags`, which is in no room
    // itself.
    static Result<Rooms> create(const Grid &grid, uint32_t door_tags) {
        return detail::make<Rooms, WwRooms>(
            [&](WwRooms *out) { return ww_rooms_create(grid.handle(), door_tags, out); });
    }

    // Reads the room at a position. Where there is no floor to snap to, or in a door, its id is 0.
    Result<WwRoom> room_at(WwVec3 position) {
        return detail::get<WwRoom>(
            [&](WwRoom *out) { return ww_rooms_room_at(handle(), position, out, sizeof(WwRoom)); });
    }

    // Lists every room, in rising order of id.
    Status list_rooms(std::vector<WwRoom> &rooms) const {
        return detail::list(rooms, [&](WwRoom *items, uint32_t capacity, uint32_t *count) {
            return ww_rooms_list_rooms(handle(), items, sizeof(WwRoom), capacity, count);
        });
    }

    // Takes the oldest splits and joins, as many as fit. `dropped` gets how many have ever been dropped because the
    // queue was full.
    Status poll_events(std::vector<WwRoomEvent> &events, uint64_t *dropped = nullptr) {
        return detail::poll(events, [&](WwRoomEvent *items, uint32_t capacity, uint32_t *count) {
            return ww_rooms_poll_events(handle(), items, sizeof(WwRoomEvent), capacity, count, dropped);
        });
    }

    // A hash of the rooms. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_rooms_checksum(handle(), out); });
    }

    // Notes how rooms are now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_rooms_take_snapshot(handle(), snapshot.handle()); }

    // Puts rooms back as they were in a snapshot. Roll the grid back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_rooms_roll_back(handle(), snapshot.handle()); }

    // Saves rooms.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_rooms_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of rooms. The grid must be as it was then.
    static Result<Rooms> load(const Grid &grid, Span<uint8_t> bytes) {
        return detail::make<Rooms, WwRooms>(
            [&](WwRooms *out) { return ww_rooms_load(grid.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts rooms back as saved, keeping the handle. Restore the grid first.
    Status restore(Span<uint8_t> bytes) { return ww_rooms_restore(handle(), bytes.data(), detail::count(bytes)); }
};

// Holds what an errand should take and pay.
class Quote : public detail::Owner<WwQuote, ww_quote_destroy> {
  public:
    using Owner::Owner;

    // Makes an empty quote.
    static Result<Quote> create() {
        return detail::make<Quote, WwQuote>([&](WwQuote *out) { return ww_quote_create(out); });
    }

    // Describes a quote, or gives `WW_NOT_READY` if it has never been filled.
    Result<WwQuoteInfo> get_info() const {
        return detail::describe<WwQuoteInfo>([&](WwQuoteInfo *out) { return ww_quote_get_info(handle(), out); });
    }

    // Lists the points of the route of one `WW_LEG_`.
    Status list_points(uint32_t leg, std::vector<WwRoutePoint> &points) const {
        return detail::list(points, [&](WwRoutePoint *items, uint32_t capacity, uint32_t *count) {
            return ww_quote_list_points(handle(), leg, items, sizeof(WwRoutePoint), capacity, count);
        });
    }

    // Lists the couriers that were passed over for having no floor beneath them, by their places in the errand's list.
    Status list_passed_over(std::vector<uint32_t> &couriers) const {
        return detail::list(couriers, [&](uint32_t *items, uint32_t capacity, uint32_t *count) {
            return ww_quote_list_passed_over(handle(), items, sizeof(uint32_t), capacity, count);
        });
    }
};

// Quotes deliveries, runs their timers, and learns how fast players really are.
class Deliveries : public detail::Owner<WwDeliveries, ww_deliveries_destroy> {
  public:
    using Owner::Owner;

    // Makes the delivery system of a grid.
    static Result<Deliveries> create(const Grid &grid, Optional<WwDeliveryOptions> options = {}) {
        return detail::make<Deliveries, WwDeliveries>(
            [&](WwDeliveries *out) { return ww_deliveries_create(grid.handle(), options.get(), out); });
    }

    // Changes the options during play. A new buffer holds for new quotes only.
    Status set_options(Optional<WwDeliveryOptions> options = {}) {
        return ww_deliveries_set_options(handle(), options.get());
    }

    // Fills a quote. If a leg has no route, gives `WW_NO_ROUTE` and a message that says which.
    Status quote(const WwErrand &errand, const Quote &quote) const {
        return ww_deliveries_quote(handle(), &errand, quote.handle());
    }

    // Fills a quote, and starts its timer.
    Result<WwId> start(const WwErrand &errand, const Quote &quote) {
        return detail::get<WwId>(
            [&](WwId *out) { return ww_deliveries_start(handle(), &errand, quote.handle(), out); });
    }

    // Drops a delivery, with no event.
    Status cancel(WwId id) { return ww_deliveries_cancel(handle(), id); }

    // Runs every timer down. One that expires is removed.
    Status step(double seconds) { return ww_deliveries_step(handle(), seconds); }

    // Says where the courier is, or is above. An edit is measured from the position last reported.
    Status report_position(WwId id, WwVec3 position) { return ww_deliveries_report_position(handle(), id, position); }

    // Says that the courier has picked the package up here.
    Status report_pickup(WwId id, WwVec3 position) { return ww_deliveries_report_pickup(handle(), id, position); }

    // Says that the courier has let go of the package here. If it lands within a step or a body's width of a
    // destination, that ends the delivery.
    Status report_drop(WwId id, WwVec3 position) { return ww_deliveries_report_drop(handle(), id, position); }

    // Moves a timer by what edits have done to its route, when `follows_edits` is 0.
    Status requote(WwId id) { return ww_deliveries_requote(handle(), id); }

    // Describes a running delivery.
    Result<WwDeliveryState> get_state(WwId id) const {
        return detail::describe<WwDeliveryState>(
            [&](WwDeliveryState *out) { return ww_deliveries_get_state(handle(), id, out); });
    }

    // Takes the oldest events, as many as fit. `dropped` gets how many a full queue has ever lost.
    Status poll_events(std::vector<WwDeliveryEvent> &events, uint64_t *dropped = nullptr) {
        return detail::poll(events, [&](WwDeliveryEvent *items, uint32_t capacity, uint32_t *count) {
            return ww_deliveries_poll_events(handle(), items, sizeof(WwDeliveryEvent), capacity, count, dropped);
        });
    }

    // Says how long a real trip took on a `WW_LEG_`. The time on lifts is taken out, and the rest gives a speed.
    Status report_trip(uint32_t leg, WwVec3 from, WwVec3 to, Optional<WwMover> mover, double seconds) {
        return ww_deliveries_report_trip(handle(), leg, from, to, mover.get(), seconds);
    }

    // Says how long one real use of a helper edge took.
    Status report_helper_edge(WwId edge, double seconds) {
        return ww_deliveries_report_helper_edge(handle(), edge, seconds);
    }

    // The speed that has been measured for a `WW_LEG_`, or `WW_NOT_READY`.
    Result<float> measured_speed(uint32_t leg) const {
        return detail::get<float>([&](float *out) { return ww_deliveries_measured_speed(handle(), leg, out); });
    }

    // The time that has been measured for a helper edge, or `WW_NOT_READY`.
    Result<double> measured_time(WwId edge) const {
        return detail::get<double>([&](double *out) { return ww_deliveries_measured_time(handle(), edge, out); });
    }

    // A hash of the timers and estimates. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_deliveries_checksum(handle(), out); });
    }

    // Notes how running timers and calibration are now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_deliveries_take_snapshot(handle(), snapshot.handle()); }

    // Puts running timers and calibration back as they were in a snapshot. Roll the grid back first, if it has been
    // edited.
    Status roll_back(const Snapshot &snapshot) { return ww_deliveries_roll_back(handle(), snapshot.handle()); }

    // Saves running timers and calibration.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_deliveries_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of running timers and calibration. The grid must be as it was then.
    static Result<Deliveries> load(const Grid &grid, Span<uint8_t> bytes) {
        return detail::make<Deliveries, WwDeliveries>([&](WwDeliveries *out) {
            return ww_deliveries_load(grid.handle(), bytes.data(), detail::count(bytes), out);
        });
    }

    // Puts running timers and calibration back as saved, keeping the handle. Restore the grid first.
    Status restore(Span<uint8_t> bytes) { return ww_deliveries_restore(handle(), bytes.data(), detail::count(bytes)); }

    // Goes over to a grid that replaces its own, which must still be there. Every delivery keeps its id, its places in
    // the world and its timer, which follows the new ground as it would an edit. It is refused if the grid lacks the
    // body of a courier.
    Status move_to(const Grid &grid) { return ww_deliveries_move_to(handle(), grid.handle()); }
};

// Points of interest, and the wear of the routes between them. It starts again by itself when the grid or a point
// changes. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
class Desire : public detail::Owner<WwDesire, ww_desire_destroy> {
  public:
    using Owner::Owner;

    // Makes desire paths on a grid, with the four built-in kinds and no points. Those kinds' distances are in paces:
    // 2.5 times the radius of the mover's body, which is 1 for a person in metres, or else the side of a cell.
    static Result<Desire> create(const Grid &grid, Optional<WwDesireOptions> options = {},
                                 Optional<WwMover> mover = {}) {
        return detail::make<Desire, WwDesire>(
            [&](WwDesire *out) { return ww_desire_create(grid.handle(), options.get(), mover.get(), out); });
    }

    // Adds a kind of point. A route is worth the mean of its ends' importances. Two points are joined when their
    // straight distance is within both ranges, and their route's length within both reaches. These are world units.
    Result<WwId> add_kind(float importance, float range, float reach) {
        return detail::get<WwId>(
            [&](WwId *out) { return ww_desire_add_kind(handle(), importance, range, reach, out); });
    }

    // Changes a kind, built-in or not.
    Status set_kind(WwId kind, float importance, float range, float reach) {
        return ww_desire_set_kind(handle(), kind, importance, range, reach);
    }

    // Adds points, as they are or, with a `placement`, as a prefab's. If one is bad, none is added.
    Status add_points(Span<WwPoint> points, Optional<WwPlacement> placement = {}, std::vector<WwId> *ids = nullptr) {
        return ww_desire_add_points(handle(), points.data(), sizeof(WwPoint), detail::count(points), placement.get(),
                                    detail::room(ids, points.size()));
    }

    // Adds a point at each of the grid's junctions, with its rating as its importance.
    Status add_junctions() { return ww_desire_add_junctions(handle()); }

    // Removes a point.
    Status remove_point(WwId id) { return ww_desire_remove_point(handle(), id); }

    // Lists every point.
    Status list_points(std::vector<WwPoint> &points) const {
        return detail::list(points, [&](WwPoint *items, uint32_t capacity, uint32_t *count) {
            return ww_desire_list_points(handle(), items, sizeof(WwPoint), capacity, count);
        });
    }

    // Works until the budget is spent. Gives whether every pair has been looked at.
    Result<bool> advance(uint64_t budget) {
        return detail::ask([&](uint32_t *out) { return ww_desire_advance(handle(), budget, out); });
    }

    // Lists every floor with any wear, by rising x, then y, then z.
    Status list_wear(std::vector<WwWear> &wear) const {
        return detail::list(wear, [&](WwWear *items, uint32_t capacity, uint32_t *count) {
            return ww_desire_list_wear(handle(), items, sizeof(WwWear), capacity, count);
        });
    }

    // Lists the pairs of points that are joined.
    Status list_pairs(std::vector<WwJoinedPair> &pairs) const {
        return detail::list(pairs, [&](WwJoinedPair *items, uint32_t capacity, uint32_t *count) {
            return ww_desire_list_pairs(handle(), items, sizeof(WwJoinedPair), capacity, count);
        });
    }

    // Adds `amount` of real traffic to the floor under each position. Those over no floor are passed over.
    Status record_traffic(Span<WwVec3> positions, float amount) {
        return ww_desire_record_traffic(handle(), positions.data(), detail::count(positions), amount);
    }

    // Lets real traffic fade.
    Status fade(double seconds) { return ww_desire_fade(handle(), seconds); }

    // A hash of the kinds, points and traffic. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_desire_checksum(handle(), out); });
    }

    // Notes how desire paths are now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_desire_take_snapshot(handle(), snapshot.handle()); }

    // Puts desire paths back as they were in a snapshot. Roll the grid back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_desire_roll_back(handle(), snapshot.handle()); }

    // Saves desire paths.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_desire_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of desire paths. The grid must be as it was then.
    static Result<Desire> load(const Grid &grid, Span<uint8_t> bytes) {
        return detail::make<Desire, WwDesire>(
            [&](WwDesire *out) { return ww_desire_load(grid.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts desire paths back as saved, keeping the handle. Restore the grid first.
    Status restore(Span<uint8_t> bytes) { return ww_desire_restore(handle(), bytes.data(), detail::count(bytes)); }

    // Goes over to a grid that replaces its own, which must still be there. Points keep their ids, and they and real
    // traffic their places in the world. It is refused if the grid lacks the body of their mover.
    Status move_to(const Grid &grid) { return ww_desire_move_to(handle(), grid.handle()); }
};

// Holds routes over a graph, best first. They keep their shape when the graph changes.
class Plan : public detail::Owner<WwPlan, ww_plan_destroy> {
  public:
    using Owner::Owner;

    // Makes a plan with no routes.
    static Result<Plan> create() {
        return detail::make<Plan, WwPlan>([&](WwPlan *out) { return ww_plan_create(out); });
    }

    // Lists a plan's routes.
    Status list_routes(std::vector<WwPlannedRoute> &routes) const {
        return detail::list(routes, [&](WwPlannedRoute *items, uint32_t capacity, uint32_t *count) {
            return ww_plan_list_routes(handle(), items, sizeof(WwPlannedRoute), capacity, count);
        });
    }

    // Lists the stops of a plan's route number `index`.
    Status list_stops(uint32_t index, std::vector<WwStop> &stops) const {
        return detail::list(stops, [&](WwStop *items, uint32_t capacity, uint32_t *count) {
            return ww_plan_list_stops(handle(), index, items, sizeof(WwStop), capacity, count);
        });
    }

    // The position and the heading so far along a plan's route number `index`. Distances beyond an end give that end.
    Result<WwVec3> sample(uint32_t index, double distance, WwVec3 *heading = nullptr) const {
        return detail::get<WwVec3>(
            [&](WwVec3 *out) { return ww_plan_sample(handle(), index, distance, out, heading); });
    }

    // As `sample` with the corners rounded, so that the heading never jumps. Each turn begins `radius` before its
    // corner and ends as far after it.
    Result<WwVec3> sample_rounded(uint32_t index, double distance, float radius, WwVec3 *heading = nullptr) const {
        return detail::get<WwVec3>(
            [&](WwVec3 *out) { return ww_plan_sample_rounded(handle(), index, distance, radius, out, heading); });
    }
};

// Nodes with positions, and directed edges with lengths and weights. All of it can change during play.
class Graph : public detail::Owner<WwGraph, ww_graph_destroy> {
  public:
    using Owner::Owner;

    // Makes an empty graph.
    static Result<Graph> create() {
        return detail::make<Graph, WwGraph>([&](WwGraph *out) { return ww_graph_create(out); });
    }

    // Makes a graph with an intermediate node at each of a grid's junctions, and a plain one in each other room and at
    // each corner between them. It has the grid's up.
    static Result<Graph> create_from_grid(const Grid &grid, Optional<WwMover> mover = {}) {
        return detail::make<Graph, WwGraph>(
            [&](WwGraph *out) { return ww_graph_create_from_grid(grid.handle(), mover.get(), out); });
    }

    // Says which way is up, for convoys. That is +y at first, or the up of the grid that it was made from.
    Status set_up_axis(WwVec3 up) { return ww_graph_set_up_axis(handle(), up); }

    // Adds a node.
    Result<WwId> add_node(const WwNode &node) {
        return detail::get<WwId>([&](WwId *out) { return ww_graph_add_node(handle(), &node, out); });
    }

    // Adds many nodes. If one is bad, none is added.
    Status add_nodes(Span<WwNode> nodes, std::vector<WwId> *ids = nullptr) {
        return ww_graph_add_nodes(handle(), nodes.data(), sizeof(WwNode), detail::count(nodes),
                                  detail::room(ids, nodes.size()));
    }

    // Moves, renames or reflags a node, which keeps its id and its edges.
    Status set_node(WwId id, const WwNode &node) { return ww_graph_set_node(handle(), id, &node); }

    // Removes a node and every edge to or from it.
    Status remove_node(WwId id) { return ww_graph_remove_node(handle(), id); }

    // Adds an edge.
    Result<WwId> add_edge(const WwEdge &edge) {
        return detail::get<WwId>([&](WwId *out) { return ww_graph_add_edge(handle(), &edge, out); });
    }

    // Adds many edges. If one is bad, none is added.
    Status add_edges(Span<WwEdge> edges, std::vector<WwId> *ids = nullptr) {
        return ww_graph_add_edges(handle(), edges.data(), sizeof(WwEdge), detail::count(edges),
                                  detail::room(ids, edges.size()));
    }

    // Changes an edge's length, weight or value. It keeps its id and its nodes.
    Status set_edge(WwId id, const WwEdge &edge) { return ww_graph_set_edge(handle(), id, &edge); }

    // Removes an edge.
    Status remove_edge(WwId id) { return ww_graph_remove_edge(handle(), id); }

    // Lists every node.
    Status list_nodes(std::vector<WwNodeInfo> &nodes) const {
        return detail::list(nodes, [&](WwNodeInfo *items, uint32_t capacity, uint32_t *count) {
            return ww_graph_list_nodes(handle(), items, sizeof(WwNodeInfo), capacity, count);
        });
    }

    // Copies out a node's name, as `get_message` does a message.
    Status get_node_name(WwId id, std::string &text) const {
        return detail::list(text, [&](char *items, uint32_t capacity, uint32_t *count) {
            return ww_graph_get_node_name(handle(), id, items, capacity, count);
        });
    }

    // Lists every edge.
    Status list_edges(std::vector<WwEdgeInfo> &edges) const {
        return detail::list(edges, [&](WwEdgeInfo *items, uint32_t capacity, uint32_t *count) {
            return ww_graph_list_edges(handle(), items, sizeof(WwEdgeInfo), capacity, count);
        });
    }

    // A hash of a graph's nodes and edges. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_graph_checksum(handle(), out); });
    }

    // Fills a plan with the one route whose edges' lengths add up to the least, with no score, or gives `WW_NO_ROUTE`.
    Status shortest_route(WwId from, WwId to, const Plan &plan) const {
        return ww_graph_shortest_route(handle(), from, to, plan.handle());
    }

    // Notes how a graph is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
    Status take_snapshot(const Snapshot &snapshot) { return ww_graph_take_snapshot(handle(), snapshot.handle()); }

    // Puts a graph back as it was in one of its own snapshots, at the cost of the edits between then and now. Every
    // other snapshot stays good, the later ones too.
    Status roll_back(const Snapshot &snapshot) { return ww_graph_roll_back(handle(), snapshot.handle()); }

    // Saves a graph.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_graph_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of a graph.
    static Result<Graph> load(Span<uint8_t> bytes) {
        return detail::make<Graph, WwGraph>(
            [&](WwGraph *out) { return ww_graph_load(bytes.data(), detail::count(bytes), out); });
    }

    // Puts a graph back as saved, keeping the handle. To whatever works on it, that is one large edit.
    Status restore(Span<uint8_t> bytes) { return ww_graph_restore(handle(), bytes.data(), detail::count(bytes)); }
};

// Wanderers on a graph that draw their next edge by weight.
class Walkers : public detail::Owner<WwWalkers, ww_walkers_destroy> {
  public:
    using Owner::Owner;

    // Makes a flock on a graph, with no walkers yet.
    static Result<Walkers> create(const Graph &graph, Optional<WwWalkerOptions> options = {}) {
        return detail::make<Walkers, WwWalkers>(
            [&](WwWalkers *out) { return ww_walkers_create(graph.handle(), options.get(), out); });
    }

    // Adds `count` walkers, each with its first edge chosen.
    Status spawn(Optional<WwSpawn> spawn, uint32_t count, std::vector<WwId> *ids = nullptr) {
        return ww_walkers_spawn(handle(), spawn.get(), count, detail::room(ids, count));
    }

    // Moves the walkers that the game does not steer, and lets what was learnt fade.
    Status step(double seconds) { return ww_walkers_step(handle(), seconds); }

    // Says that these walkers have got to their next waypoints. Each chooses another, or finishes.
    Status report_arrivals(Span<WwId> ids) {
        return ww_walkers_report_arrivals(handle(), ids.data(), detail::count(ids));
    }

    // Removes a walker, and makes the edge that it was on less likely, and the one that it took at its last fork.
    Status report_death(WwId id) { return ww_walkers_report_death(handle(), id); }

    // Removes a walker, and learns nothing from it.
    Status remove(WwId id) { return ww_walkers_remove(handle(), id); }

    // Changes how fast the library moves a walker, or with 0 hands it to the game.
    Status set_speed(WwId id, float speed) { return ww_walkers_set_speed(handle(), id, speed); }

    // Lists every walker.
    Status list(std::vector<WwWalker> &walkers) const {
        return detail::list(walkers, [&](WwWalker *items, uint32_t capacity, uint32_t *count) {
            return ww_walkers_list(handle(), items, sizeof(WwWalker), capacity, count);
        });
    }

    // Reads one walker.
    Result<WwWalker> get(WwId id) const {
        return detail::get<WwWalker>(
            [&](WwWalker *out) { return ww_walkers_get(handle(), id, out, sizeof(WwWalker)); });
    }

    // An edge's weight now, with what has been learnt.
    Result<float> get_weight(WwId edge) const {
        return detail::get<float>([&](float *out) { return ww_walkers_get_weight(handle(), edge, out); });
    }

    // Works out where walkers would go, if those from `starts` (or with none, from every start node) each made
    // `crossings` crossings or finished first. Lists every edge, in the order of `list_edges`.
    Status preview_flow(Span<WwId> starts, uint32_t crossings, std::vector<WwFlow> &flows) const {
        return detail::list(flows, [&](WwFlow *items, uint32_t capacity, uint32_t *count) {
            return ww_walkers_preview_flow(handle(), starts.data(), detail::count(starts), crossings, items,
                                           sizeof(WwFlow), capacity, count);
        });
    }

    // Takes the oldest events, as many as fit. `dropped` gets how many a full queue has ever lost.
    Status poll_events(std::vector<WwWalkerEvent> &events, uint64_t *dropped = nullptr) {
        return detail::poll(events, [&](WwWalkerEvent *items, uint32_t capacity, uint32_t *count) {
            return ww_walkers_poll_events(handle(), items, sizeof(WwWalkerEvent), capacity, count, dropped);
        });
    }

    // A hash of the walkers and what they have learnt. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_walkers_checksum(handle(), out); });
    }

    // Notes how walkers are now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_walkers_take_snapshot(handle(), snapshot.handle()); }

    // Puts walkers back as they were in a snapshot. Roll the graph back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_walkers_roll_back(handle(), snapshot.handle()); }

    // Saves walkers.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_walkers_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of walkers. The graph must be as it was then.
    static Result<Walkers> load(const Graph &graph, Span<uint8_t> bytes) {
        return detail::make<Walkers, WwWalkers>(
            [&](WwWalkers *out) { return ww_walkers_load(graph.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts walkers back as saved, keeping the handle. Restore the graph first.
    Status restore(Span<uint8_t> bytes) { return ww_walkers_restore(handle(), bytes.data(), detail::count(bytes)); }
};

// Plans convoy routes on a graph, and remembers recent ones so that the next differ.
class Convoys : public detail::Owner<WwConvoys, ww_convoys_destroy> {
  public:
    using Owner::Owner;

    // Makes a convoy planner on a graph.
    static Result<Convoys> create(const Graph &graph) {
        return detail::make<Convoys, WwConvoys>([&](WwConvoys *out) { return ww_convoys_create(graph.handle(), out); });
    }

    // Fills a plan with the best few of many candidates, or gives `WW_NO_ROUTE` and says what stood in the way.
    Status plan(const WwConvoyRequest &request, const Plan &plan) const {
        return ww_convoys_plan(handle(), &request, plan.handle());
    }

    // Notes that a plan's route number `index` was driven. Later plans repeat none of the last sixteen, if the graph
    // has another route of about the wanted length.
    Status remember(const Plan &plan, uint32_t index) { return ww_convoys_remember(handle(), plan.handle(), index); }

    // A hash of what a planner remembers. Two games that differ here have gone out of step.
    Result<uint64_t> checksum() const {
        return detail::get<uint64_t>([&](uint64_t *out) { return ww_convoys_checksum(handle(), out); });
    }

    // Notes how a convoy planner is now.
    Status take_snapshot(const Snapshot &snapshot) { return ww_convoys_take_snapshot(handle(), snapshot.handle()); }

    // Puts a convoy planner back as it was in a snapshot. Roll the graph back first, if it has been edited.
    Status roll_back(const Snapshot &snapshot) { return ww_convoys_roll_back(handle(), snapshot.handle()); }

    // Saves what a convoy planner remembers.
    Status save(std::vector<uint8_t> &bytes) const {
        return detail::list(bytes, [&](uint8_t *items, uint32_t capacity, uint32_t *count) {
            return ww_convoys_save(handle(), items, capacity, count);
        });
    }

    // Makes a new object from a save of what a convoy planner remembers. The graph must be as it was then.
    static Result<Convoys> load(const Graph &graph, Span<uint8_t> bytes) {
        return detail::make<Convoys, WwConvoys>(
            [&](WwConvoys *out) { return ww_convoys_load(graph.handle(), bytes.data(), detail::count(bytes), out); });
    }

    // Puts what a convoy planner remembers back as saved, keeping the handle. Restore the graph first.
    Status restore(Span<uint8_t> bytes) { return ww_convoys_restore(handle(), bytes.data(), detail::count(bytes)); }
};

// A convoy plan under way. Edits do not hold it up: it gives only routes that still stand when it finishes.
class ConvoyJob : public detail::Owner<WwConvoyJob, ww_convoy_job_destroy> {
  public:
    using Owner::Owner;

    // Checks a request and notes what the planner remembers. It does no searching yet.
    static Result<ConvoyJob> create(const Convoys &convoys, const WwConvoyRequest &request) {
        return detail::make<ConvoyJob, WwConvoyJob>(
            [&](WwConvoyJob *out) { return ww_convoy_job_create(convoys.handle(), &request, out); });
    }

    // Plans until the budget is spent, or gives `WW_NO_ROUTE`.
    Result<bool> advance(uint64_t budget, const Plan &plan) {
        return detail::ask([&](uint32_t *out) { return ww_convoy_job_advance(handle(), budget, plan.handle(), out); });
    }
};

// Holds the findings of an audit.
class Audit : public detail::Owner<WwAudit, ww_audit_destroy> {
  public:
    using Owner::Owner;

    // Makes an audit with no findings.
    static Result<Audit> create() {
        return detail::make<Audit, WwAudit>([&](WwAudit *out) { return ww_audit_create(out); });
    }

    // Looks for what would silently spoil a level, in place of the audit's last findings.
    Status run(const Grid &grid, Optional<WwAuditOptions> options = {}, Optional<WwMover> mover = {}) {
        return ww_audit_run(handle(), grid.handle(), options.get(), mover.get());
    }

    // As `run`, for a graph. Each finding's `feature` is the node at fault.
    Status run_on_graph(const Graph &graph) { return ww_audit_run_on_graph(handle(), graph.handle()); }

    // Lists the findings: features by id, then islands and pits, largest first, then near misses, then places.
    Status list_findings(std::vector<WwFinding> &findings) const {
        return detail::list(findings, [&](WwFinding *items, uint32_t capacity, uint32_t *count) {
            return ww_audit_list_findings(handle(), items, sizeof(WwFinding), capacity, count);
        });
    }

    // Copies out the sentence that tells a designer what to do about a finding.
    Status get_message(uint32_t index, std::string &text) const {
        return detail::list(text, [&](char *items, uint32_t capacity, uint32_t *count) {
            return ww_audit_get_message(handle(), index, items, capacity, count);
        });
    }
};

} // namespace ww

#endif
