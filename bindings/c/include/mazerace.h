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
} MazeraceStatus;

// A flag that stops searches. Once raised, it stays raised.
typedef struct MazeraceCancelToken MazeraceCancelToken;

// The steps from each cell to the nearest start, or why they were not found.
typedef struct MazeraceDistances MazeraceDistances;

// A maze's walls. Any number of searches may share one.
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

// Finds the steps from every cell to the nearest start, on the calling thread. The query's exits
// and algorithm are ignored.
enum MazeraceError mazerace_solver_distances(struct MazeraceSolver *solver,
                                             const struct MazeraceGrid *grid,
                                             const struct MazeraceQuery *query,
                                             struct MazeraceDistances **distances);

// MAZERACE_STATUS_DONE, or why no cell has a distance: every start is a wall, or the timeout or
// the cancel token stopped the work.
enum MazeraceStatus mazerace_distances_status(const struct MazeraceDistances *distances);

// A cell's distance; -1 for a wall, a cell that no start reaches, or one outside the grid.
int64_t mazerace_distances_get(const struct MazeraceDistances *distances,
                               struct MazeracePoint cell);

// The number of cells that have a distance, the starts included.
uint64_t mazerace_distances_reached(const struct MazeraceDistances *distances);

// The greatest distance; -1 if there is none.
int64_t mazerace_distances_farthest(const struct MazeraceDistances *distances);

// All `width * height` distances, row by row, with -1 for none. They last as long as the handle.
// It is NULL unless the status is MAZERACE_STATUS_DONE and the grid has at most 2^31 cells.
const int32_t *mazerace_distances_values32(const struct MazeraceDistances *distances);

// As mazerace_distances_values32, for a grid of more than 2^31 cells; NULL for any other.
const int64_t *mazerace_distances_values64(const struct MazeraceDistances *distances);

// Frees a distance field.
void mazerace_distances_free(struct MazeraceDistances *distances);

// What went wrong in this thread's last failed call, in UTF-8; "" if none has failed. The text
// lasts until the thread's next failure.
const char *mazerace_error_message(void);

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

// The path's length, one fewer than its cells; -1 if there is no path.
int64_t mazerace_outcome_steps(const struct MazeraceOutcome *outcome);

// Whether there is a path and the search has proved that none is shorter.
bool mazerace_outcome_is_shortest(const struct MazeraceOutcome *outcome);

// The cells that the search reached. After a whole flood, the exact size of the region.
uint64_t mazerace_outcome_visited(const struct MazeraceOutcome *outcome);

// The name of the search that ran: for "auto", the one chosen. It lasts as long as the outcome.
const char *mazerace_outcome_algorithm(const struct MazeraceOutcome *outcome);

// Copies out the path's cells, both ends included. `capacity` must be at least steps + 1.
enum MazeraceError mazerace_outcome_path(const struct MazeraceOutcome *outcome,
                                         struct MazeracePoint *cells,
                                         size_t capacity);

// Copies out the path's moves as a string of the letters NESW, where N lowers y. `capacity` must
// be at least steps + 1.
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
// mazerace_memory_estimate for "auto" is above `bytes`.
enum MazeraceError mazerace_read_options_set_memory_budget(struct MazeraceReadOptions *options,
                                                           uint64_t bytes);

// Frees options.
void mazerace_read_options_free(struct MazeraceReadOptions *options);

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
