/* mazerace: a multithreaded search engine for grid mazes. docs/c.md is the guide.
 *
 * A call that can fail returns a MazeraceError, and gives its result through its last arguments.
 * After a failure the handles among those are NULL. Such a call refuses a NULL argument, unless
 * it says otherwise; one that cannot fail takes NULL as nothing, and gives 0, false or NULL. */

#ifndef MAZERACE_H
#define MAZERACE_H

/* Written by cbindgen: `MAZERACE_WRITE_HEADER=1 cargo test -p mazerace-c`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether a call was carried out. A maze with no path is not an error: see MazeraceStatus.
typedef enum MazeraceError {
    // It was.
    MAZERACE_ERROR_NONE = 0,
    // An argument is NULL or not valid.
    MAZERACE_ERROR_INVALID = 1,
    // A cell lies outside the grid.
    MAZERACE_ERROR_OUTSIDE = 2,
    // The system refused memory, the work is over its budget, or a file's maze is too large.
    MAZERACE_ERROR_MEMORY = 3,
    // The system refused to start a thread.
    MAZERACE_ERROR_THREAD = 4,
    // A file could not be opened or read.
    MAZERACE_ERROR_IO = 5,
    // A file is damaged, ambiguous, or in no known format.
    MAZERACE_ERROR_FORMAT = 6,
    // A file's start or exit cannot be told.
    MAZERACE_ERROR_ENDS = 7,
    // A fault in mazerace itself. The handles remain usable.
    MAZERACE_ERROR_INTERNAL = 8,
} MazeraceError;

// How a search ended.
typedef enum MazeraceStatus {
    // There is no outcome: the handle is NULL.
    MAZERACE_STATUS_NONE = 0,
    // There is a path.
    MAZERACE_STATUS_FOUND = 1,
    // There is no path: walls part every start from every exit.
    MAZERACE_STATUS_UNREACHABLE = 2,
    // There is no path: every start is a wall.
    MAZERACE_STATUS_START_IS_WALL = 3,
    // There is no path: every exit is a wall.
    MAZERACE_STATUS_EXIT_IS_WALL = 4,
    // A flood or a distance field covered its whole region.
    MAZERACE_STATUS_DONE = 5,
    // The cancel token stopped the search.
    MAZERACE_STATUS_CANCELLED = 6,
    // The timeout stopped the search.
    MAZERACE_STATUS_TIMED_OUT = 7,
    // There is no path within the query's greatest cost.
    MAZERACE_STATUS_OVER_MAX_COST = 8,
    // There is a path, but only to the cell nearest to an exit: see mazerace_query_set_nearest.
    MAZERACE_STATUS_FELL_SHORT = 9,
} MazeraceStatus;

// A flag that stops searches. Once raised, it stays raised.
typedef struct MazeraceCancelToken MazeraceCancelToken;

// The least cost from a start to each cell, or why they were not found.
typedef struct MazeraceDistances MazeraceDistances;

// A maze's walls, and perhaps its costs. Any number of searches may share one.
typedef struct MazeraceGrid MazeraceGrid;

// The result of one search.
typedef struct MazeraceOutcome MazeraceOutcome;

// The ends of a search, and how to run it. Any number of searches may share one.
typedef struct MazeraceQuery MazeraceQuery;

// How to read a maze file.
typedef struct MazeraceReadOptions MazeraceReadOptions;

// Worker threads and scratch memory, reused from search to search. It runs one call at a time.
typedef struct MazeraceSolver MazeraceSolver;

// A cell, from 0,0 at the top left.
typedef struct MazeracePoint {
    // The column.
    uint64_t x;
    // The row.
    uint64_t y;
} MazeracePoint;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0".
const char *mazerace_version(void);

// Answers `count` queries as mazerace_solver_solve would, in parallel across queries. It changes
// none of them. `outcomes` gets an outcome for each, to be freed, and `errors` a code for each:
// a query that fails has a NULL outcome, and affects no other. `errors` may be NULL: the call
// then fails if any query does, and its message names the first.
enum MazeraceError mazerace_solver_solve_many(struct MazeraceSolver *solver,
                                              const struct MazeraceGrid *grid,
                                              struct MazeraceQuery *const *queries,
                                              size_t count,
                                              struct MazeraceOutcome **outcomes,
                                              enum MazeraceError *errors);

// A token that is not cancelled.
struct MazeraceCancelToken *mazerace_cancel_token_new(void);

// Stops every search that holds the token. Any thread may call it, and so may a signal handler.
void mazerace_cancel_token_cancel(const struct MazeraceCancelToken *token);

// Frees a token. Queries that hold it remain usable.
void mazerace_cancel_token_free(struct MazeraceCancelToken *token);

// A cost map from an array, to which it keeps no pointer. `number` is the type of a cost: "uint8",
// "uint16", "uint32", "uint64", "int8", "int16", "int32", "int64", "float" or "double". The cost
// of x,y is `x * x_stride + y * y_stride` bytes from `costs`; two strides of 0 mean row by row
// with no gaps. Infinity and NaN are walls, and a negative cost is refused. `zero` says what a
// cost of 0 is: "wall" or "free", or NULL to refuse one.
enum MazeraceError mazerace_grid_from_costs(uint64_t width,
                                            uint64_t height,
                                            const void *costs,
                                            const char *number,
                                            ptrdiff_t x_stride,
                                            ptrdiff_t y_stride,
                                            const char *zero,
                                            struct MazeraceGrid **grid);

// Whether the grid is a cost map.
bool mazerace_grid_has_costs(const struct MazeraceGrid *grid);

// A cell's cost, which is 1 unless the grid is a cost map; INFINITY for a wall or a cell outside.
double mazerace_grid_cost(const struct MazeraceGrid *grid, struct MazeracePoint cell);

// Gives a cell of a cost map a new cost, which opens it or walls it up. No search of the grid may
// be running. It takes constant time, but for up to three calls in a grid's life, which copy its
// costs to a wider type.
enum MazeraceError mazerace_grid_set_cost(struct MazeraceGrid *grid,
                                          struct MazeracePoint cell,
                                          double cost);

// Finds the least cost from a start to every cell, which with four moves and no costs is its steps.
// The query's exits and algorithm are ignored.
enum MazeraceError mazerace_solver_distances(struct MazeraceSolver *solver,
                                             const struct MazeraceGrid *grid,
                                             const struct MazeraceQuery *query,
                                             struct MazeraceDistances **distances);

// MAZERACE_STATUS_DONE, or why no cell has a distance: every start is a wall, or the timeout or
// the cancel token stopped the work.
enum MazeraceStatus mazerace_distances_status(const struct MazeraceDistances *distances);

// A cell's distance; -1 for a wall, a cell that no start reaches, or one outside the grid.
double mazerace_distances_cost(const struct MazeraceDistances *distances,
                               struct MazeracePoint cell);

// As mazerace_distances_cost, as an integer: exact in a field of integers, and otherwise rounded.
int64_t mazerace_distances_get(const struct MazeraceDistances *distances,
                               struct MazeracePoint cell);

// The number of cells that have a distance, the starts included.
uint64_t mazerace_distances_reached(const struct MazeraceDistances *distances);

// The greatest distance; -1 if there is none.
double mazerace_distances_farthest_cost(const struct MazeraceDistances *distances);

// As mazerace_distances_farthest_cost, as an integer.
int64_t mazerace_distances_farthest(const struct MazeraceDistances *distances);

// All `width * height` distances, row by row, with -1 for none. They last as long as the handle.
// With MAZERACE_STATUS_DONE, just one of this and the next two functions is not NULL. With four
// moves and no costs it is this one, in a grid of at most 2^31 cells.
const int32_t *mazerace_distances_values32(const struct MazeraceDistances *distances);

// As mazerace_distances_values32, for whole distances that may not fit in 32 bits.
const int64_t *mazerace_distances_values64(const struct MazeraceDistances *distances);

// As mazerace_distances_values32, for distances that may not be whole, or may not fit in 64 bits.
const double *mazerace_distances_values_double(const struct MazeraceDistances *distances);

// Frees a distance field.
void mazerace_distances_free(struct MazeraceDistances *distances);

// What went wrong in this thread's last failed call, in UTF-8; "" if none has failed. The text
// lasts until the thread's next failure.
const char *mazerace_error_message(void);

// Labels the connected regions, row by row: 0 for a wall, and from 1 to `count` in the order of each
// region's first cell. `capacity` must be at least `width * height`. `query` gives the movement, the
// timeout and the cancel token, and may be NULL. `status` is MAZERACE_STATUS_DONE, or says what
// stopped the work; `count` is then 0, and no label is written.
enum MazeraceError mazerace_solver_regions(struct MazeraceSolver *solver,
                                           const struct MazeraceGrid *grid,
                                           const struct MazeraceQuery *query,
                                           int32_t *labels,
                                           size_t capacity,
                                           uint64_t *count,
                                           enum MazeraceStatus *status);

// Finds the least cost between every two of the query's `n` starts: that from the `i`th to the `j`th
// is at `i * n + j`, and is -1 where there is no way. `capacity` must be at least `n * n`. `status`
// is MAZERACE_STATUS_DONE, or says what stopped the work; no cost is then written.
enum MazeraceError mazerace_solver_distance_matrix(struct MazeraceSolver *solver,
                                                   const struct MazeraceGrid *grid,
                                                   const struct MazeraceQuery *query,
                                                   double *costs,
                                                   size_t capacity,
                                                   enum MazeraceStatus *status);

// The metres across a cell of a ROS map; 0 for any other grid.
double mazerace_grid_resolution(const struct MazeraceGrid *grid);

// A length on a ROS map, such as a radius, in cells. One that is whole but for rounding is made whole.
enum MazeraceError mazerace_grid_in_cells(const struct MazeraceGrid *grid,
                                          double metres,
                                          double *cells);

// The cell of a ROS map in which a point lies, given in metres in the map's frame.
enum MazeraceError mazerace_grid_cell_at(const struct MazeraceGrid *grid,
                                         double x,
                                         double y,
                                         struct MazeracePoint *cell);

// The centre of a cell of a ROS map, in metres in the map's frame.
enum MazeraceError mazerace_grid_cell_centre(const struct MazeraceGrid *grid,
                                             struct MazeracePoint cell,
                                             double *x,
                                             double *y);

// A grid from `width * height` bytes, row by row, of which any but 0 is a wall. It keeps no
// pointer to them.
enum MazeraceError mazerace_grid_from_walls(uint64_t width,
                                            uint64_t height,
                                            const uint8_t *cells,
                                            struct MazeraceGrid **grid);

// As mazerace_grid_from_walls, but any byte but 0 is an open cell.
enum MazeraceError mazerace_grid_from_open(uint64_t width,
                                           uint64_t height,
                                           const uint8_t *cells,
                                           struct MazeraceGrid **grid);

// Makes the maze that `mazerace generate` makes of a family, such as "kruskal". `query` gets its
// start and exit, and may be NULL.
enum MazeraceError mazerace_grid_generate(const char *family,
                                          uint64_t width,
                                          uint64_t height,
                                          uint64_t seed,
                                          struct MazeraceGrid **grid,
                                          struct MazeraceQuery **query);

// The number of columns.
uint64_t mazerace_grid_width(const struct MazeraceGrid *grid);

// The number of rows.
uint64_t mazerace_grid_height(const struct MazeraceGrid *grid);

// Whether the cell lies in the grid and is not a wall. A file's blocked margin counts as wall,
// and so does a Moving AI map's water.
bool mazerace_grid_is_open(const struct MazeraceGrid *grid, struct MazeracePoint cell);

// Opens or walls up a cell. No search of the grid may be running. It takes constant time, but for
// the first change in a blocked margin, which may copy the grid.
enum MazeraceError mazerace_grid_set_open(struct MazeraceGrid *grid,
                                          struct MazeracePoint cell,
                                          bool open);

// Frees a grid. Outcomes found in it remain usable.
void mazerace_grid_free(struct MazeraceGrid *grid);

// Reads a maze file of any format that the program reads, and blocks its margin as the program
// does; `path` is UTF-8. `query` gets the ends that the program would find. It may be NULL: no
// ends are then looked for, and the grid is the one that `mazerace batch` searches.
enum MazeraceError mazerace_grid_load(const char *path,
                                      struct MazeraceGrid **grid,
                                      struct MazeraceQuery **query);

// As mazerace_grid_load, with options.
enum MazeraceError mazerace_grid_load_with(const char *path,
                                           const struct MazeraceReadOptions *options,
                                           struct MazeraceGrid **grid,
                                           struct MazeraceQuery **query);

// The most bytes that a grid of this size, one search of it by this algorithm and the path take
// together. For a size that no grid can have it is UINT64_MAX.
enum MazeraceError mazerace_memory_estimate(uint64_t width,
                                            uint64_t height,
                                            const char *algorithm,
                                            uint64_t *bytes);

// The bytes that the process can still have: the least that its machine, its container and its
// limit on address space leave. Where the system does not say, it is UINT64_MAX.
enum MazeraceError mazerace_memory_available(uint64_t *bytes);

// Refuses with MAZERACE_ERROR_MEMORY, before it allocates, any search whose
// mazerace_memory_estimate is above `bytes`, and any distance field that would be. A batch runs
// only as many searches at once as fit. A new solver has no budget.
enum MazeraceError mazerace_solver_set_memory_budget(struct MazeraceSolver *solver, uint64_t bytes);

// How the search ended.
enum MazeraceStatus mazerace_outcome_status(const struct MazeraceOutcome *outcome);

// As mazerace_outcome_status, but for a path that fell short it says why no exit can be reached.
enum MazeraceStatus mazerace_outcome_reason(const struct MazeraceOutcome *outcome);

// The path's length in cells, where a diagonal is the root of 2; -1 if there is no path.
double mazerace_outcome_length(const struct MazeraceOutcome *outcome);

// The path's moves, straight or diagonal: one fewer than its cells; -1 if there is no path.
int64_t mazerace_outcome_steps(const struct MazeraceOutcome *outcome);

// The path's total cost; -1 if there is no path. With four moves and no costs it is the steps.
double mazerace_outcome_cost(const struct MazeraceOutcome *outcome);

// The exact total, where a double might round it. It is -1 unless there is a path, every total is
// whole (four moves, and no costs or whole ones paid on entering), and this one fits.
int64_t mazerace_outcome_whole_cost(const struct MazeraceOutcome *outcome);

// Whether there is a path and the search has proved that none costs less.
bool mazerace_outcome_is_shortest(const struct MazeraceOutcome *outcome);

// The cells that the search reached. After a whole flood, the exact size of the region.
uint64_t mazerace_outcome_visited(const struct MazeraceOutcome *outcome);

// The name of the search that ran: for "auto", the one chosen. It lasts as long as the outcome.
const char *mazerace_outcome_algorithm(const struct MazeraceOutcome *outcome);

// Copies out the path's cells, both ends included. `capacity` must be at least steps + 1.
enum MazeraceError mazerace_outcome_path(const struct MazeraceOutcome *outcome,
                                         struct MazeracePoint *cells,
                                         size_t capacity);

// The least capacity for mazerace_outcome_moves: steps + 1 with four moves, and at most
// 3 * steps + 1 with eight. It is 0 if there is no path.
size_t mazerace_outcome_moves_capacity(const struct MazeraceOutcome *outcome);

// Copies out the path's moves as a string of the letters NESW, where N lowers y. Where diagonals
// are allowed, spaces part the moves, as in "E NE N". `capacity` must be at least
// mazerace_outcome_moves_capacity.
enum MazeraceError mazerace_outcome_moves(const struct MazeraceOutcome *outcome,
                                          char *moves,
                                          size_t capacity);

// Frees an outcome.
void mazerace_outcome_free(struct MazeraceOutcome *outcome);

// A query for a path from any of the starts to any of the exits. A flood needs no exits: pass
// NULL and 0.
enum MazeraceError mazerace_query_new(const struct MazeracePoint *starts,
                                      size_t start_count,
                                      const struct MazeracePoint *exits,
                                      size_t exit_count,
                                      struct MazeraceQuery **query);

// Picks the search by its name on the command line, such as "race". The default is "auto".
enum MazeraceError mazerace_query_set_algorithm(struct MazeraceQuery *query, const char *name);

// Sets thresholds and policies for an experiment, as in "burst=1,victim=random", in place of any
// that were set before. The default is "".
enum MazeraceError mazerace_query_set_tuning(struct MazeraceQuery *query, const char *knobs);

// Says which steps are legal and what they cost. `corners` is NULL for four moves. For eight, it
// says how many of the two cells beside a diagonal may be walls: "strict" is none, "cut" one and
// "squeeze" both. A step costs its length times the cell that it enters if `step_cost` is "enter"
// or NULL, and times the mean of its two cells if that is "mean". The default is NULL and NULL.
enum MazeraceError mazerace_query_set_movement(struct MazeraceQuery *query,
                                               const char *corners,
                                               const char *step_cost);

// Leaves out whatever costs more than this to reach: a distance field has -1 there, and a search
// with no path so cheap ends with MAZERACE_STATUS_OVER_MAX_COST. The default is INFINITY.
enum MazeraceError mazerace_query_set_max_cost(struct MazeraceQuery *query, double cost);

// Where no exit can be reached, has a search go to the cell in reach that is nearest to one as the
// crow flies. It then ends with MAZERACE_STATUS_FELL_SHORT, and has a path. The default is false.
enum MazeraceError mazerace_query_set_nearest(struct MazeraceQuery *query, bool nearest);

// Stops each search this long after it begins. INFINITY, the default, is never.
enum MazeraceError mazerace_query_set_timeout(struct MazeraceQuery *query, double seconds);

// Stops each search when the token is cancelled.
enum MazeraceError mazerace_query_set_cancel_token(struct MazeraceQuery *query,
                                                   const struct MazeraceCancelToken *token);

// Frees a query.
void mazerace_query_free(struct MazeraceQuery *query);

// The options that mazerace_grid_load uses.
struct MazeraceReadOptions *mazerace_read_options_new(void);

// Says what the ground outside the maze's outer wall is: "open", as the file has it, or "wall".
// The default, "auto", goes by the file's format and its ends.
enum MazeraceError mazerace_read_options_set_margin(struct MazeraceReadOptions *options,
                                                    const char *margin);

// Reads the file as this format, such as "text", whatever it looks like.
enum MazeraceError mazerace_read_options_set_format(struct MazeraceReadOptions *options,
                                                    const char *format);

// Takes the file's values as costs.
enum MazeraceError mazerace_read_options_set_costs(struct MazeraceReadOptions *options, bool costs);

// Says what a cost of 0 is: "wall" or "free". Otherwise a cost map that holds one is refused.
enum MazeraceError mazerace_read_options_set_zero(struct MazeraceReadOptions *options,
                                                  const char *zero);

// Takes the light pixels of an image as wall, or the zeros of a matrix.
enum MazeraceError mazerace_read_options_set_invert(struct MazeraceReadOptions *options,
                                                    bool invert);

// Takes as wall the pixels of an image that are darker than this shade, from 0 (black) to 255.
enum MazeraceError mazerace_read_options_set_threshold(struct MazeraceReadOptions *options,
                                                       uint8_t shade);

// Says how a short row of text goes on: as "wall" or as "open".
enum MazeraceError mazerace_read_options_set_pad(struct MazeraceReadOptions *options,
                                                 const char *pad);

// Takes these UTF-8 characters of a text as wall, in place of the usual ones.
enum MazeraceError mazerace_read_options_set_wall_chars(struct MazeraceReadOptions *options,
                                                        const char *characters);

// Takes these characters as open, as well as the usual ones.
enum MazeraceError mazerace_read_options_set_open_chars(struct MazeraceReadOptions *options,
                                                        const char *characters);

// Takes these characters, in either case, as starts, in place of the usual ones.
enum MazeraceError mazerace_read_options_set_start_chars(struct MazeraceReadOptions *options,
                                                         const char *characters);

// Takes these characters, in either case, as exits, in place of the usual ones.
enum MazeraceError mazerace_read_options_set_exit_chars(struct MazeraceReadOptions *options,
                                                        const char *characters);

// Refuses a file with MAZERACE_ERROR_MEMORY, before its grid is allocated, if its
// mazerace_memory_estimate for "auto" is above `bytes`. For a cost map that is the estimate for
// "sweep", with the costs.
enum MazeraceError mazerace_read_options_set_memory_budget(struct MazeraceReadOptions *options,
                                                           uint64_t bytes);

// Frees options.
void mazerace_read_options_free(struct MazeraceReadOptions *options);

// A new grid of the cells that a disc can stand on: those with no wall's centre within `radius`
// cells of their own. Beyond the edge is not wall. It keeps the costs and a ROS map's frame.
enum MazeraceError mazerace_grid_inflate(const struct MazeraceGrid *grid,
                                         double radius,
                                         struct MazeraceGrid **inflated);

// A new cost map on which the cheapest route keeps to the middle of corridors: a cell's cost, or 1,
// is divided by the square of its distance from the nearest wall. It keeps a ROS map's frame.
enum MazeraceError mazerace_grid_centred(const struct MazeraceGrid *grid,
                                         struct MazeraceGrid **centred);

// Copies out the few cells of the path, both ends included, between which straight lines stay in the
// open cells of `grid`, which is the one that was searched. A `capacity` of steps + 1 is always
// enough. `count` gets their number, even if the call fails because they do not fit.
enum MazeraceError mazerace_outcome_waypoints(const struct MazeraceOutcome *outcome,
                                              const struct MazeraceGrid *grid,
                                              struct MazeracePoint *cells,
                                              size_t capacity,
                                              size_t *count);

// A solver with this many workers, the calling thread among them: 1 starts no thread, and 0 is
// a worker for each core.
enum MazeraceError mazerace_solver_new(size_t threads, struct MazeraceSolver **solver);

// Looks for a path from a start to an exit.
enum MazeraceError mazerace_solver_solve(struct MazeraceSolver *solver,
                                         const struct MazeraceGrid *grid,
                                         const struct MazeraceQuery *query,
                                         struct MazeraceOutcome **outcome);

// Floods all that the starts reach. It ends with MAZERACE_STATUS_DONE, and the size of the region
// in mazerace_outcome_visited. The query's exits and algorithm are ignored.
enum MazeraceError mazerace_solver_reach(struct MazeraceSolver *solver,
                                         const struct MazeraceGrid *grid,
                                         const struct MazeraceQuery *query,
                                         struct MazeraceOutcome **outcome);

// Ends a solver's threads, and frees it.
void mazerace_solver_free(struct MazeraceSolver *solver);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MAZERACE_H */
