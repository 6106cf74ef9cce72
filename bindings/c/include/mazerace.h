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
    // The system refused memory, or a file's maze is too large.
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
    // A flood covered its whole region.
    MAZERACE_STATUS_DONE = 5,
    // The cancel token stopped the search.
    MAZERACE_STATUS_CANCELLED = 6,
    // The timeout stopped the search.
    MAZERACE_STATUS_TIMED_OUT = 7,
} MazeraceStatus;

// A flag that stops searches. Once raised, it stays raised.
typedef struct MazeraceCancelToken MazeraceCancelToken;

// A maze's walls. Any number of searches may share one.
typedef struct MazeraceGrid MazeraceGrid;

// The result of one search.
typedef struct MazeraceOutcome MazeraceOutcome;

// The ends of a search, and how to run it. Any number of searches may share one.
typedef struct MazeraceQuery MazeraceQuery;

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

// A token that is not cancelled.
struct MazeraceCancelToken *mazerace_cancel_token_new(void);

// Stops every search that holds the token. Any thread may call it, and so may a signal handler.
void mazerace_cancel_token_cancel(const struct MazeraceCancelToken *token);

// Frees a token. Queries that hold it remain usable.
void mazerace_cancel_token_free(struct MazeraceCancelToken *token);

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

// Reads a maze file of any format that the program reads; `path` is UTF-8. `query` gets the ends
// that the program would find. It may be NULL: the file then needs no ends, and open cells round
// its outer wall stay open.
enum MazeraceError mazerace_grid_load(const char *path,
                                      struct MazeraceGrid **grid,
                                      struct MazeraceQuery **query);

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

// Whether the cell lies in the grid and is not a wall.
bool mazerace_grid_is_open(const struct MazeraceGrid *grid, struct MazeracePoint cell);

// Opens or walls up a cell, in constant time. No search of the grid may be running.
enum MazeraceError mazerace_grid_set_open(struct MazeraceGrid *grid,
                                          struct MazeracePoint cell,
                                          bool open);

// Frees a grid. Outcomes found in it remain usable.
void mazerace_grid_free(struct MazeraceGrid *grid);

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
