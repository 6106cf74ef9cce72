/* The interface as C sees it: answers, errors and NULLs. Its argument is a file to write. */

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "mazerace.h"

#define OK(call) assert((call) == MAZERACE_ERROR_NONE)
#define FAILS(call, code, words) \
    assert((call) == MAZERACE_ERROR_##code && strstr(mazerace_error_message(), words))
#define AT(x, y) ((MazeracePoint){x, y})

static const uint8_t WALLS[] = {0, 0, 1, 0, 9, 0,
                                1, 0, 0, 0, 1, 0};
static MazeraceSolver *solver;

static MazeraceQuery *between(MazeracePoint start, MazeracePoint end) {
    MazeraceQuery *query;
    OK(mazerace_query_new(&start, 1, &end, 1, &query));
    return query;
}

/* Frees the query. */
static MazeraceOutcome *solve(const MazeraceGrid *grid, MazeraceQuery *query) {
    MazeraceOutcome *outcome;
    OK(mazerace_solver_solve(solver, grid, query, &outcome));
    mazerace_query_free(query);
    return outcome;
}

static MazeraceStatus status(const MazeraceGrid *grid, MazeraceQuery *query) {
    MazeraceOutcome *outcome = solve(grid, query);
    MazeraceStatus ended = mazerace_outcome_status(outcome);
    assert((mazerace_outcome_steps(outcome) >= 0) == (ended == MAZERACE_STATUS_FOUND));
    mazerace_outcome_free(outcome);
    return ended;
}

static void paths(const MazeraceGrid *grid) {
    MazeraceOutcome *outcome = solve(grid, between(AT(0, 0), AT(3, 0)));
    assert(mazerace_outcome_steps(outcome) == 5 && mazerace_outcome_is_shortest(outcome));
    char moves[6];
    MazeracePoint cells[6];
    OK(mazerace_outcome_moves(outcome, moves, 6));
    OK(mazerace_outcome_path(outcome, cells, 6));
    assert(!strcmp(moves, "ESEEN") && cells[5].x == 3 && cells[5].y == 0);
    FAILS(mazerace_outcome_moves(outcome, moves, 5), INVALID, "capacity of 6");
    FAILS(mazerace_outcome_path(outcome, NULL, 6), INVALID, "`cells` is NULL");
    mazerace_outcome_free(outcome);

    assert(status(grid, between(AT(0, 0), AT(5, 0))) == MAZERACE_STATUS_UNREACHABLE);
    assert(status(grid, between(AT(2, 0), AT(0, 0))) == MAZERACE_STATUS_START_IS_WALL);
    assert(status(grid, between(AT(0, 0), AT(4, 0))) == MAZERACE_STATUS_EXIT_IS_WALL);
}

static void options(const MazeraceGrid *grid) {
    MazeraceQuery *query = between(AT(0, 0), AT(3, 0));
    FAILS(mazerace_query_set_algorithm(query, "astar"), INVALID, "par-bfs");
    FAILS(mazerace_query_set_timeout(query, NAN), INVALID, "timeout");
    OK(mazerace_query_set_algorithm(query, "race"));
    OK(mazerace_query_set_timeout(query, INFINITY));
    MazeraceOutcome *outcome = solve(grid, query);
    assert(!strcmp(mazerace_outcome_algorithm(outcome), "race"));
    assert(mazerace_outcome_steps(outcome) == 5 && !mazerace_outcome_is_shortest(outcome));
    mazerace_outcome_free(outcome);

    query = between(AT(0, 0), AT(3, 0));
    OK(mazerace_query_set_timeout(query, 0));
    assert(status(grid, query) == MAZERACE_STATUS_TIMED_OUT);
}

static void floods(const MazeraceGrid *grid) {
    MazeraceQuery *query;
    MazeraceOutcome *outcome;
    OK(mazerace_query_new((MazeracePoint[]){{0, 0}, {5, 1}}, 2, NULL, 0, &query));
    OK(mazerace_solver_reach(solver, grid, query, &outcome));
    assert(mazerace_outcome_visited(outcome) == 8);
    FAILS(mazerace_outcome_moves(outcome, (char[9]){0}, 9), INVALID, "no path");
    mazerace_outcome_free(outcome);
    FAILS(mazerace_solver_solve(solver, grid, query, &outcome), INVALID, "no exit");
    assert(!outcome);
    mazerace_query_free(query);
}

/* Large enough that the workers share it. */
static void teamwork(void) {
    MazeraceGrid *grid;
    MazeraceQuery *query;
    MazeraceSolver *team;
    MazeraceOutcome *outcome;
    OK(mazerace_grid_generate("open", 1002, 1002, 0, &grid, &query));
    OK(mazerace_solver_new(3, &team));
    OK(mazerace_solver_reach(team, grid, query, &outcome));
    assert(mazerace_outcome_visited(outcome) == 1000 * 1000);
    mazerace_outcome_free(outcome);
    mazerace_solver_free(team);
    mazerace_query_free(query);
    mazerace_grid_free(grid);
}

static void refusals(const MazeraceGrid *grid) {
    MazeraceQuery *query = between(AT(0, 0), AT(0, 3));
    MazeraceOutcome *outcome;
    FAILS(mazerace_solver_solve(solver, grid, query, &outcome), OUTSIDE, "exit 0,3");
    FAILS(mazerace_solver_solve(NULL, grid, query, &outcome), INVALID, "`solver` is NULL");
    FAILS(mazerace_solver_solve(solver, grid, query, NULL), INVALID, "`outcome` is NULL");
    assert(mazerace_outcome_status(outcome) == MAZERACE_STATUS_NONE);
    mazerace_outcome_free(outcome);
    mazerace_query_free(query);

    MazeraceGrid *none;
    MazeraceSolver *crowd;
    FAILS(mazerace_grid_from_walls(0, 2, WALLS, &none), INVALID, "0x2");
    FAILS(mazerace_grid_from_walls(UINT64_MAX, 2, WALLS, &none), INVALID, "cannot have");
    FAILS(mazerace_grid_from_walls(6, 2, NULL, &none), INVALID, "`cells` is NULL");
    FAILS(mazerace_grid_generate("\xff", 9, 9, 0, &none, NULL), INVALID, "UTF-8");
    FAILS(mazerace_solver_new(1 << 20, &crowd), INVALID, "threads");
    assert(!none && !crowd && mazerace_grid_width(none) == 0);
}

static void save(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert(file && fputs(text, file) >= 0 && !fclose(file));
}

static void files(const char *path) {
    MazeraceGrid *grid;
    MazeraceQuery *query;
    save(path, "####\n#SE#\n####\n");
    OK(mazerace_grid_load(path, &grid, &query));
    assert(status(grid, query) == MAZERACE_STATUS_FOUND);
    mazerace_grid_free(grid);

    save(path, "####\n#..#\n####\n");
    FAILS(mazerace_grid_load(path, &grid, &query), ENDS, "cannot tell");
    assert(!grid && !query);
    OK(mazerace_grid_load(path, &grid, NULL));
    assert(mazerace_grid_width(grid) == 4 && mazerace_grid_height(grid) == 3);
    mazerace_grid_free(grid);

    save(path, "%PDF-1.4");
    FAILS(mazerace_grid_load(path, &grid, NULL), FORMAT, "a PDF");
    assert(!remove(path));
    FAILS(mazerace_grid_load(path, &grid, NULL), IO, path);
}

int main(int count, char **arguments) {
    assert(count == 2 && !*mazerace_error_message() && strchr(mazerace_version(), '.'));
    MazeraceGrid *grid, *inverse;
    OK(mazerace_solver_new(0, &solver));
    OK(mazerace_grid_from_walls(6, 2, WALLS, &grid));
    OK(mazerace_grid_from_open(6, 2, WALLS, &inverse));
    assert(mazerace_grid_is_open(inverse, AT(4, 0)) && !mazerace_grid_is_open(grid, AT(4, 0)));
    paths(grid);
    options(grid);
    floods(grid);
    teamwork();
    refusals(grid);
    files(arguments[1]);
    OK(mazerace_grid_set_open(grid, AT(4, 0), true));
    FAILS(mazerace_grid_set_open(grid, AT(6, 0), true), OUTSIDE, "6,0");
    assert(status(grid, between(AT(0, 0), AT(5, 0))) == MAZERACE_STATUS_FOUND);
    mazerace_grid_free(inverse);
    mazerace_grid_free(grid);
    mazerace_solver_free(solver);
}
