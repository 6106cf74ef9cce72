/* Solves a generated maze, then has a second thread cancel a stream of floods. */

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "mazerace.h"

static void check(MazeraceError error) {
    if (error) {
        fprintf(stderr, "error %d: %s\n", error, mazerace_error_message());
        exit(2);
    }
}

static void *cancel(void *token) {
    mazerace_cancel_token_cancel(token);
    return NULL;
}

int main(void) {
    MazeraceGrid *grid;
    MazeraceQuery *query;
    MazeraceSolver *solver;
    MazeraceOutcome *outcome;
    check(mazerace_grid_generate("braided", 401, 401, 7, &grid, &query));
    check(mazerace_solver_new(2, &solver));

    check(mazerace_solver_solve(solver, grid, query, &outcome));
    printf("%s found %" PRId64 " steps\n", mazerace_outcome_algorithm(outcome),
           mazerace_outcome_steps(outcome));
    mazerace_outcome_free(outcome);

    MazeraceCancelToken *token = mazerace_cancel_token_new();
    check(mazerace_query_set_cancel_token(query, token));
    pthread_t canceller;
    if (pthread_create(&canceller, NULL, cancel, token)) return 2;
    MazeraceStatus status;
    do {
        check(mazerace_solver_reach(solver, grid, query, &outcome));
        status = mazerace_outcome_status(outcome);
        mazerace_outcome_free(outcome);
    } while (status == MAZERACE_STATUS_DONE);
    pthread_join(canceller, NULL);
    puts(status == MAZERACE_STATUS_CANCELLED ? "cancelled" : "not cancelled");

    mazerace_cancel_token_free(token);
    mazerace_solver_free(solver);
    mazerace_query_free(query);
    mazerace_grid_free(grid);
    return status != MAZERACE_STATUS_CANCELLED;
}
