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
    FAILS(mazerace_query_set_algorithm(query, "guess"), INVALID, "par-bfs");
    FAILS(mazerace_query_set_timeout(query, NAN), INVALID, "timeout");
    FAILS(mazerace_query_set_tuning(query, "burst=0"), INVALID, "1 to 65536");
    OK(mazerace_query_set_tuning(query, "burst=1,alone=0"));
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

static void batches(const MazeraceGrid *grid) {
    MazeraceQuery *queries[] = {between(AT(0, 0), AT(3, 0)), between(AT(0, 0), AT(5, 0)),
                                between(AT(0, 0), AT(9, 9)), between(AT(1, 1), AT(3, 1)), NULL};
    MazeraceOutcome *outcomes[5];
    MazeraceError errors[5];
    OK(mazerace_solver_solve_many(solver, grid, queries, 4, outcomes, errors));
    assert(!errors[0] && !errors[1] && errors[2] == MAZERACE_ERROR_OUTSIDE && !errors[3]);
    assert(mazerace_outcome_steps(outcomes[0]) == 5 && mazerace_outcome_steps(outcomes[3]) == 2);
    assert(mazerace_outcome_status(outcomes[1]) == MAZERACE_STATUS_UNREACHABLE && !outcomes[2]);
    for (int i = 0; i < 4; i++) mazerace_outcome_free(outcomes[i]);

    FAILS(mazerace_solver_solve_many(solver, grid, queries, 4, outcomes, NULL), OUTSIDE,
          "`queries[2]`: the exit 9,9");
    assert(!outcomes[0] && !outcomes[3]);
    FAILS(mazerace_solver_solve_many(solver, grid, queries, 5, outcomes, errors), INVALID,
          "`queries[4]` is NULL");
    FAILS(mazerace_solver_solve_many(solver, grid, queries, 1, NULL, NULL), INVALID, "`outcomes`");
    OK(mazerace_solver_solve_many(solver, grid, NULL, 0, NULL, NULL));
    OK(mazerace_solver_solve_many(solver, grid, queries, 1, outcomes, NULL));
    assert(mazerace_outcome_steps(outcomes[0]) == 5);
    mazerace_outcome_free(outcomes[0]);
    for (int i = 0; i < 4; i++) mazerace_query_free(queries[i]);
}

static MazeraceQuery *from(MazeracePoint start) {
    MazeraceQuery *query;
    OK(mazerace_query_new(&start, 1, NULL, 0, &query));
    return query;
}

/* Frees the query. */
static MazeraceDistances *measure(const MazeraceGrid *grid, MazeraceQuery *query) {
    MazeraceDistances *field;
    OK(mazerace_solver_distances(solver, grid, query, &field));
    mazerace_query_free(query);
    return field;
}

static void fields(const MazeraceGrid *grid) {
    static const int32_t STEPS[] = { 0, 1, -1, 5, -1, -1,
                                    -1, 2,  3, 4, -1, -1};
    MazeraceDistances *field = measure(grid, from(AT(0, 0)));
    assert(mazerace_distances_status(field) == MAZERACE_STATUS_DONE);
    assert(!memcmp(mazerace_distances_values32(field), STEPS, sizeof STEPS));
    assert(!mazerace_distances_values64(field));
    assert(mazerace_distances_reached(field) == 6 && mazerace_distances_farthest(field) == 5);
    assert(mazerace_distances_get(field, AT(2, 1)) == 3);
    assert(mazerace_distances_get(field, AT(7, 0)) == -1);
    mazerace_distances_free(field);

    field = measure(grid, from(AT(2, 0)));
    assert(mazerace_distances_status(field) == MAZERACE_STATUS_START_IS_WALL);
    assert(!mazerace_distances_values32(field) && mazerace_distances_farthest(field) == -1);
    mazerace_distances_free(field);

    MazeraceQuery *query = from(AT(0, 0));
    OK(mazerace_query_set_timeout(query, 0));
    field = measure(grid, query);
    assert(mazerace_distances_status(field) == MAZERACE_STATUS_TIMED_OUT);
    mazerace_distances_free(field);

    query = from(AT(6, 0));
    FAILS(mazerace_solver_distances(solver, grid, query, &field), OUTSIDE, "start 6,0");
    assert(mazerace_distances_status(field) == MAZERACE_STATUS_NONE);
    mazerace_query_free(query);
}

static void budgets(const MazeraceGrid *grid) {
    uint64_t needed, available;
    OK(mazerace_memory_estimate(16385, 16385, "auto", &needed));
    assert(needed >> 20 == 193);
    FAILS(mazerace_memory_estimate(6, 2, "fastest", &needed), INVALID, "par-bfs");
    OK(mazerace_memory_estimate(6, 2, "auto", &needed));
    OK(mazerace_memory_available(&available));
    assert(needed < available && available < UINT64_MAX);

    MazeraceSolver *lean;
    MazeraceOutcome *outcome;
    MazeraceDistances *field;
    MazeraceQuery *query = between(AT(0, 0), AT(3, 0));
    OK(mazerace_solver_new(2, &lean));
    OK(mazerace_solver_set_memory_budget(lean, needed - 1));
    FAILS(mazerace_solver_solve(lean, grid, query, &outcome), MEMORY, "budget");
    FAILS(mazerace_solver_solve_many(lean, grid, &query, 1, &outcome, NULL), MEMORY, "budget");
    FAILS(mazerace_solver_distances(lean, grid, query, &field), MEMORY, "budget");
    OK(mazerace_solver_set_memory_budget(lean, needed));
    OK(mazerace_solver_solve(lean, grid, query, &outcome));
    assert(mazerace_outcome_steps(outcome) == 5);
    mazerace_outcome_free(outcome);
    mazerace_query_free(query);
    mazerace_solver_free(lean);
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
    FAILS(mazerace_grid_load(path, &grid, &query), ENDS, "give NULL as `query`, and mazerace_query_new");
    assert(!grid && !query);
    OK(mazerace_grid_load(path, &grid, NULL));
    assert(mazerace_grid_width(grid) == 4 && mazerace_grid_height(grid) == 3);
    mazerace_grid_free(grid);

    save(path, "%PDF-1.4");
    FAILS(mazerace_grid_load(path, &grid, NULL), FORMAT, "a PDF");
    assert(!remove(path));
    FAILS(mazerace_grid_load(path, &grid, NULL), IO, path);
}

/* The steps of a shortest path, on which a search, a batch and a distance field must agree. */
static int64_t steps(const MazeraceGrid *grid, MazeracePoint start, MazeracePoint end) {
    MazeraceQuery *query = between(start, end);
    MazeraceOutcome *batched;
    OK(mazerace_solver_solve_many(solver, grid, &query, 1, &batched, NULL));
    MazeraceOutcome *single = solve(grid, query);
    MazeraceDistances *field = measure(grid, from(start));
    int64_t found = mazerace_outcome_steps(single);
    assert(mazerace_outcome_steps(batched) == found && mazerace_distances_get(field, end) == found);
    mazerace_distances_free(field);
    mazerace_outcome_free(single);
    mazerace_outcome_free(batched);
    return found;
}

static void margins(const char *path) {
    /* Between the doors it is 18 steps through the maze, and 6 round the outside. */
    save(path, "...........\n"
               ".#########.\n"
               ".........#.\n"
               ".#######.#.\n"
               ".#######.#.\n"
               ".#######.#.\n"
               ".........#.\n"
               ".#########.\n"
               "...........\n");
    MazeraceGrid *grid;
    MazeraceQuery *query;
    OK(mazerace_grid_load(path, &grid, NULL));
    assert(steps(grid, AT(1, 2), AT(1, 6)) == 18 && steps(grid, AT(0, 2), AT(0, 6)) == 20);
    mazerace_grid_free(grid);
    OK(mazerace_grid_load(path, &grid, &query));
    assert(steps(grid, AT(1, 2), AT(1, 6)) == 18 && steps(grid, AT(0, 2), AT(0, 6)) == 20);
    mazerace_query_free(query);
    mazerace_grid_free(grid);

    MazeraceReadOptions *options = mazerace_read_options_new();
    FAILS(mazerace_read_options_set_margin(options, "moat"), INVALID, "auto, open or wall");
    FAILS(mazerace_grid_load_with(path, NULL, &grid, NULL), INVALID, "`options` is NULL");
    OK(mazerace_read_options_set_margin(options, "open"));
    OK(mazerace_grid_load_with(path, options, &grid, NULL));
    assert(steps(grid, AT(1, 2), AT(1, 6)) == 6);
    mazerace_grid_free(grid);

    /* On a map the doors are not looked for, so they do not block the margin. */
    save(path, "type octile\nheight 9\nwidth 11\nmap\n...........\n.@@@@@@@@@.\n.........@.\n"
               ".@@@@@@@.@.\n.@@@@@@@.@.\n.@@@@@@@.@.\n.........@.\n.@@@@@@@@@.\n...........\n");
    OK(mazerace_grid_load(path, &grid, NULL));
    assert(steps(grid, AT(1, 2), AT(1, 6)) == 6);
    mazerace_grid_free(grid);
    OK(mazerace_grid_load(path, &grid, &query));
    assert(steps(grid, AT(1, 2), AT(1, 6)) == 18);
    mazerace_query_free(query);
    mazerace_grid_free(grid);

    /* A room on a map, whose margin is blocked only on request. */
    save(path, "type octile\nheight 5\nwidth 5\nmap\n.....\n.@@@.\n.@.@.\n.@@@.\n.....\n");
    OK(mazerace_read_options_set_margin(options, "wall"));
    OK(mazerace_grid_load_with(path, options, &grid, NULL));
    assert(!mazerace_grid_is_open(grid, AT(0, 0)) && mazerace_grid_is_open(grid, AT(2, 2)));
    mazerace_grid_free(grid);
    OK(mazerace_read_options_set_margin(options, "auto"));
    OK(mazerace_grid_load_with(path, options, &grid, NULL));
    assert(mazerace_grid_is_open(grid, AT(0, 0)));
    mazerace_grid_free(grid);

    OK(mazerace_read_options_set_memory_budget(options, 1000));
    FAILS(mazerace_grid_load_with(path, options, &grid, NULL), MEMORY, "budget");
    mazerace_read_options_free(options);
}

/* The steps between the file's own ends. Frees the options. */
static int64_t steps_with(const char *path, MazeraceReadOptions *options) {
    MazeraceGrid *grid;
    MazeraceQuery *query;
    OK(mazerace_grid_load_with(path, options, &grid, &query));
    MazeraceOutcome *outcome = solve(grid, query);
    int64_t found = mazerace_outcome_steps(outcome);
    mazerace_outcome_free(outcome);
    mazerace_grid_free(grid);
    mazerace_read_options_free(options);
    return found;
}

/* A refusal names the function that settles it. */
static void hints(const char *path) {
    MazeraceGrid *grid;
    MazeraceQuery *query;
    MazeraceReadOptions *options = mazerace_read_options_new();
    save(path, "0,0,0,0,0\n1,1,0,1,1\n0,1,0,1,0\n0,1,1,1,0\n0,0,0,0,0\n");
    FAILS(mazerace_grid_load(path, &grid, &query), ENDS, "give mazerace_read_options_set_invert");
    assert(strstr(mazerace_error_message(), "set_margin(options, \"wall\")"));
    OK(mazerace_read_options_set_invert(options, true));
    assert(steps_with(path, options) == 8);

    options = mazerace_read_options_new();
    save(path, "0,1,0\n0,1,0\n0,0\n1,0,0\n");
    FAILS(mazerace_grid_load(path, &grid, NULL), FORMAT, "mazerace_read_options_set_pad");
    OK(mazerace_read_options_set_pad(options, "wall"));
    FAILS(mazerace_read_options_set_pad(options, "moat"), INVALID, "wall or open");
    assert(steps_with(path, options) == 5);

    options = mazerace_read_options_new();
    save(path, "m*c\n~~~\n");
    FAILS(mazerace_grid_load(path, &grid, NULL), FORMAT, "mazerace_read_options_set_wall_chars");
    OK(mazerace_read_options_set_wall_chars(options, "*"));
    OK(mazerace_read_options_set_open_chars(options, "~"));
    OK(mazerace_read_options_set_start_chars(options, "m"));
    OK(mazerace_read_options_set_exit_chars(options, "c"));
    assert(steps_with(path, options) == 4);

    options = mazerace_read_options_new();
    save(path, "P2 3 1 255 0 200 255\n");
    OK(mazerace_read_options_set_threshold(options, 220));
    OK(mazerace_grid_load_with(path, options, &grid, NULL));
    assert(!mazerace_grid_is_open(grid, AT(1, 0)) && mazerace_grid_is_open(grid, AT(2, 0)));
    mazerace_grid_free(grid);
    FAILS(mazerace_read_options_set_format(options, "tga"), INVALID, "is not a format");
    OK(mazerace_read_options_set_format(options, "text"));
    FAILS(mazerace_grid_load_with(path, options, &grid, NULL), FORMAT, "set_threshold");
    mazerace_read_options_free(options);
}

static void water(const char *path) {
    MazeraceGrid *grid;
    save(path, "type octile\nheight 3\nwidth 3\nmap\nWWW\n.W.\n...\n");
    OK(mazerace_grid_load(path, &grid, NULL));
    assert(steps(grid, AT(0, 0), AT(1, 1)) == 2 && steps(grid, AT(0, 1), AT(2, 1)) == 4);
    assert(steps(grid, AT(0, 0), AT(0, 1)) == -1);

    /* A flood ignores its exits, so one on land does not take it off the water. */
    MazeraceQuery *query = between(AT(0, 0), AT(0, 1));
    MazeraceOutcome *outcome;
    OK(mazerace_solver_reach(solver, grid, query, &outcome));
    assert(mazerace_outcome_visited(outcome) == 4);
    MazeraceDistances *field = measure(grid, query);
    assert(mazerace_distances_reached(field) == 4);
    mazerace_distances_free(field);
    mazerace_outcome_free(outcome);
    mazerace_grid_free(grid);
}

static bool near(double found, double expected) {
    return found > expected - 1e-4 && found < expected + 1e-4;
}

#define ROOT_2 1.41421356

static void diagonals(const MazeraceGrid *grid) {
    MazeraceQuery *query = between(AT(0, 0), AT(3, 0));
    FAILS(mazerace_query_set_movement(query, "round", NULL), INVALID, "squeeze");
    FAILS(mazerace_query_set_movement(query, NULL, "leave"), INVALID, "mean");
    OK(mazerace_query_set_movement(query, "cut", NULL));
    MazeraceDistances *field = measure(grid, query);
    assert(!mazerace_distances_values32(field) && !mazerace_distances_values64(field));
    const double *values = mazerace_distances_values_double(field);
    assert(near(values[7], ROOT_2) && values[2] == -1);
    assert(near(mazerace_distances_cost(field, AT(3, 0)), 1 + 2 * ROOT_2));
    assert(near(mazerace_distances_farthest_cost(field), 1 + 2 * ROOT_2));
    assert(mazerace_distances_get(field, AT(3, 0)) == 4 && mazerace_distances_farthest(field) == 4);
    mazerace_distances_free(field);

    MazeraceOutcome *outcome;
    query = between(AT(0, 0), AT(3, 0));
    OK(mazerace_query_set_movement(query, "strict", NULL));
    OK(mazerace_query_set_algorithm(query, "bfs"));
    FAILS(mazerace_solver_solve(solver, grid, query, &outcome), INVALID, "bfs");
    mazerace_query_free(query);

    query = between(AT(1, 0), AT(3, 0));
    OK(mazerace_query_set_movement(query, "cut", NULL));
    outcome = solve(grid, query);
    char moves[6];
    MazeracePoint cells[3];
    assert(mazerace_outcome_steps(outcome) == 2 && mazerace_outcome_moves_capacity(outcome) == 6);
    FAILS(mazerace_outcome_moves(outcome, moves, 5), INVALID, "capacity of 6");
    OK(mazerace_outcome_moves(outcome, moves, 6));
    OK(mazerace_outcome_path(outcome, cells, 3));
    assert(!strcmp(moves, "SE NE") && cells[1].x == 2 && cells[1].y == 1);
    assert(near(mazerace_outcome_cost(outcome), 2 * ROOT_2));
    assert(mazerace_outcome_whole_cost(outcome) == -1);
    mazerace_outcome_free(outcome);
}

/* Frees the grid, whose costs must be 1, 2, 3 over 4, 5, 6. */
static void counts_to_six(MazeraceGrid *grid) {
    for (unsigned i = 0; i < 6; i++) assert(mazerace_grid_cost(grid, AT(i % 3, i / 3)) == i + 1);
    mazerace_grid_free(grid);
}

#define READS(type, name)                                                    \
    do {                                                                     \
        const type costs[] = {1, 2, 3, 4, 5, 6};                             \
        OK(mazerace_grid_from_costs(3, 2, costs, name, 0, 0, NULL, &grid));  \
        counts_to_six(grid);                                                 \
    } while (0)

static void cost_arrays(void) {
    MazeraceGrid *grid;
    READS(uint8_t, "uint8");
    READS(uint16_t, "uint16");
    READS(uint32_t, "uint32");
    READS(uint64_t, "uint64");
    READS(int8_t, "int8");
    READS(int16_t, "int16");
    READS(int32_t, "int32");
    READS(int64_t, "int64");
    READS(float, "float");
    READS(double, "double");
    const int16_t columns_upwards[] = {4, 1, 5, 2, 6, 3};
    OK(mazerace_grid_from_costs(3, 2, columns_upwards + 1, "int16", 4, -2, NULL, &grid));
    counts_to_six(grid);

    const int8_t odd[] = {1, 0, -3};
    FAILS(mazerace_grid_from_costs(3, 1, odd, "int8", 0, 0, "free", &grid), INVALID, "2,0 costs -3");
    FAILS(mazerace_grid_from_costs(2, 1, odd, "int8", 0, 0, NULL, &grid), INVALID, "`zero`");
    FAILS(mazerace_grid_from_costs(2, 1, odd, "char", 0, 0, NULL, &grid), INVALID, "double");
    FAILS(mazerace_grid_from_costs(2, 1, NULL, "int8", 0, 0, NULL, &grid), INVALID, "`costs`");
    FAILS(mazerace_grid_from_costs(0, 1, odd, "int8", 0, 0, NULL, &grid), INVALID, "0x1");
    assert(!grid);
    OK(mazerace_grid_from_costs(2, 1, odd, "int8", 0, 0, "wall", &grid));
    assert(mazerace_grid_has_costs(grid) && mazerace_grid_cost(grid, AT(1, 0)) == INFINITY);
    mazerace_grid_free(grid);
}

/* Frees the query. */
static double cost(const MazeraceGrid *grid, MazeraceQuery *query) {
    MazeraceOutcome *outcome = solve(grid, query);
    double total = mazerace_outcome_cost(outcome);
    mazerace_outcome_free(outcome);
    return total;
}

static void cost_maps(void) {
    const uint8_t costs[] = {1, 9, 3,
                             2, 2, 2};
    MazeraceGrid *grid;
    OK(mazerace_grid_from_costs(3, 2, costs, "uint8", 0, 0, NULL, &grid));
    assert(cost(grid, between(AT(0, 0), AT(2, 0))) == 9);
    MazeraceQuery *query = between(AT(0, 0), AT(2, 0));
    OK(mazerace_query_set_movement(query, NULL, "mean"));
    assert(cost(grid, query) == 8);

    query = between(AT(0, 0), AT(2, 0));
    FAILS(mazerace_query_set_max_cost(query, -1), INVALID, "greatest cost");
    OK(mazerace_query_set_max_cost(query, 8));
    MazeraceDistances *field = measure(grid, query);
    assert(mazerace_distances_get(field, AT(2, 1)) == 6 && mazerace_distances_reached(field) == 4);
    assert(!mazerace_distances_values_double(field));
    mazerace_distances_free(field);
    query = between(AT(0, 0), AT(2, 0));
    OK(mazerace_query_set_max_cost(query, 8));
    assert(status(grid, query) == MAZERACE_STATUS_OVER_MAX_COST);

    FAILS(mazerace_grid_set_cost(grid, AT(3, 0), 1), OUTSIDE, "3,0");
    FAILS(mazerace_grid_set_cost(grid, AT(1, 0), -1), INVALID, "1,0");
    OK(mazerace_grid_set_cost(grid, AT(1, 1), INFINITY));
    OK(mazerace_grid_set_cost(grid, AT(1, 0), (double)((1ll << 53) - 2)));
    MazeraceOutcome *outcome = solve(grid, between(AT(0, 0), AT(2, 0)));
    assert(mazerace_outcome_whole_cost(outcome) == (1ll << 53) + 1);
    mazerace_outcome_free(outcome);
    mazerace_grid_free(grid);
}

static void cost_files(const char *path) {
    FILE *file = fopen(path, "w");
    assert(file && fputs("P2 3 2 255\n1 0 3\n2 4 2\n", file) >= 0 && !fclose(file));
    MazeraceGrid *grid;
    MazeraceReadOptions *options = mazerace_read_options_new();
    OK(mazerace_read_options_set_costs(options, true));
    FAILS(mazerace_grid_load_with(path, options, &grid, NULL), FORMAT, "_set_zero");
    FAILS(mazerace_read_options_set_zero(options, "nought"), INVALID, "free");
    OK(mazerace_read_options_set_zero(options, "wall"));
    OK(mazerace_grid_load_with(path, options, &grid, NULL));
    assert(cost(grid, between(AT(0, 0), AT(2, 0))) == 11);
    mazerace_grid_free(grid);
    mazerace_read_options_free(options);
}

static void near_misses(const MazeraceGrid *grid) {
    MazeraceQuery *query = between(AT(0, 0), AT(5, 0));
    OK(mazerace_query_set_nearest(query, true));
    MazeraceOutcome *outcome = solve(grid, query);
    assert(mazerace_outcome_status(outcome) == MAZERACE_STATUS_FELL_SHORT);
    assert(mazerace_outcome_reason(outcome) == MAZERACE_STATUS_UNREACHABLE);
    assert(mazerace_outcome_steps(outcome) == 5 && mazerace_outcome_length(outcome) == 5);
    mazerace_outcome_free(outcome);
}

static void routes(void) {
    uint8_t walls[7][20] = {{0}};
    memset(walls[0], 1, 20);
    memset(walls[6], 1, 20);
    MazeraceGrid *grid, *narrow, *centred;
    OK(mazerace_grid_from_walls(20, 7, (const uint8_t *)walls, &grid));
    FAILS(mazerace_grid_inflate(grid, NAN, &narrow), INVALID, "radius");
    OK(mazerace_grid_inflate(grid, 2, &narrow));
    assert(mazerace_grid_is_open(narrow, AT(9, 3)) && !mazerace_grid_is_open(narrow, AT(9, 2)));
    OK(mazerace_grid_centred(grid, &centred));
    MazeraceOutcome *outcome = solve(centred, between(AT(0, 1), AT(19, 1)));
    assert(mazerace_outcome_steps(outcome) == 23);
    mazerace_outcome_free(outcome);

    outcome = solve(grid, between(AT(0, 1), AT(19, 5)));
    MazeracePoint cells[2];
    size_t count;
    FAILS(mazerace_outcome_waypoints(outcome, grid, NULL, 0, &count), INVALID, "capacity of 2");
    OK(mazerace_outcome_waypoints(outcome, grid, cells, count, &count));
    assert(count == 2 && cells[0].y == 1 && cells[1].x == 19 && cells[1].y == 5);
    FAILS(mazerace_outcome_waypoints(outcome, narrow, cells, 2, &count), INVALID, "not open");
    mazerace_outcome_free(outcome);
    mazerace_grid_free(centred);
    mazerace_grid_free(narrow);
    mazerace_grid_free(grid);
}

static void facts(const MazeraceGrid *grid) {
    const int32_t regions[] = {1, 1, 0, 1, 0, 2,
                               0, 1, 1, 1, 0, 2};
    int32_t labels[12];
    uint64_t count;
    MazeraceStatus ended;
    OK(mazerace_solver_regions(solver, grid, NULL, labels, 12, &count, &ended));
    assert(ended == MAZERACE_STATUS_DONE && count == 2 && !memcmp(labels, regions, sizeof labels));
    FAILS(mazerace_solver_regions(solver, grid, NULL, labels, 11, &count, &ended), INVALID, "of 12");

    const MazeracePoint cells[] = {{0, 0}, {3, 0}, {5, 0}};
    const double matrix[] = {0, 5, -1, 5, 0, -1, -1, -1, 0};
    double costs[9];
    MazeraceQuery *query;
    OK(mazerace_query_new(cells, 3, NULL, 0, &query));
    OK(mazerace_solver_distance_matrix(solver, grid, query, costs, 9, &ended));
    assert(ended == MAZERACE_STATUS_DONE && !memcmp(costs, matrix, sizeof costs));
    FAILS(mazerace_solver_distance_matrix(solver, grid, query, costs, 8, &ended), INVALID, "of 9");
    OK(mazerace_query_set_timeout(query, 0));
    OK(mazerace_solver_distance_matrix(solver, grid, query, costs, 9, &ended));
    assert(ended == MAZERACE_STATUS_TIMED_OUT);
    OK(mazerace_solver_regions(solver, grid, query, labels, 12, &count, &ended));
    assert(ended == MAZERACE_STATUS_TIMED_OUT && count == 0);
    mazerace_query_free(query);
}

static void metres(const MazeraceGrid *plain, const char *path) {
    char yaml[4096];
    snprintf(yaml, sizeof yaml, "%s.yaml", path);
    FILE *file = fopen(path, "w");
    assert(file && fputs("P2 3 2 255\n254 0 254\n254 254 254\n", file) >= 0 && !fclose(file));
    assert((file = fopen(yaml, "w")));
    fprintf(file, "image: %s\n", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    fputs("resolution: 0.05\norigin: [-1, 2, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2\n", file);
    assert(!fclose(file));
    MazeraceGrid *map, *grid;
    OK(mazerace_grid_load(yaml, &map, NULL));
    OK(mazerace_grid_inflate(map, 1, &grid));
    assert(mazerace_grid_resolution(grid) == 0.05 && mazerace_grid_resolution(plain) == 0);
    double x, y, radius;
    MazeracePoint cell;
    OK(mazerace_grid_cell_centre(grid, AT(2, 0), &x, &y));
    OK(mazerace_grid_cell_at(grid, x, y, &cell));
    OK(mazerace_grid_in_cells(grid, 0.15, &radius));
    assert(x == -0.875 && y == 2.075 && cell.x == 2 && cell.y == 0 && radius == 3);
    FAILS(mazerace_grid_cell_at(grid, 9, 9, &cell), INVALID, "outside the map");
    FAILS(mazerace_grid_cell_at(plain, 0, 0, &cell), INVALID, "no metres");
    mazerace_grid_free(grid);
    mazerace_grid_free(map);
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
    diagonals(grid);
    cost_arrays();
    cost_maps();
    cost_files(arguments[1]);
    near_misses(grid);
    routes();
    facts(grid);
    metres(grid, arguments[1]);
    batches(grid);
    fields(grid);
    budgets(grid);
    teamwork();
    refusals(grid);
    margins(arguments[1]);
    hints(arguments[1]);
    water(arguments[1]);
    files(arguments[1]);
    OK(mazerace_grid_set_open(grid, AT(4, 0), true));
    FAILS(mazerace_grid_set_open(grid, AT(6, 0), true), OUTSIDE, "6,0");
    assert(status(grid, between(AT(0, 0), AT(5, 0))) == MAZERACE_STATUS_FOUND);
    mazerace_grid_free(inverse);
    mazerace_grid_free(grid);
    mazerace_solver_free(solver);
}
