//! Every family of maze, beside every peer.

use mazerace::{Algorithm, Point};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::flat::Flat;
use crate::measure::{figure, heading, row, with_gain};
use crate::{Options, Result, crates, python};

pub fn run(options: &Options) -> Result {
    let (side, repeats, slow_peers) = (options.side(), options.repeats, !options.no_slow_peers);
    let python_peers = if slow_peers { python::available() } else { Vec::new() };
    let mut columns = vec!["family", "ends", "steps", "flat BFS"];
    if slow_peers {
        columns.extend(["pathfinding BFS", "pathfinding A*"]);
    }
    columns.extend(&python_peers);
    columns.extend(["auto, 1 thread", "auto, 2", "par-bfs, 1", "par-bfs, 2", "auto ran"]);
    heading(&format!("Shortest paths at {side}²: ms (gain over the flat BFS)"), &columns);
    let mut floods = Vec::new();
    for family in options.shapes() {
        let mut maze = family.maze(side)?;
        let mut flat = Flat::new(&maze.grid);

        let (flat_ms, region) = flat.flood(maze.start, repeats);
        let mut flood = vec![family.to_string(), region.to_string(), figure(flat_ms)];
        for threads in [1, 2] {
            let (ms, reached) = maze.reach(threads, repeats);
            assert_eq!(reached, region, "reach disagrees on the cells");
            flood.push(with_gain(ms, flat_ms));
        }
        floods.push(flood);

        let [a, b, c, d] = random_cells(&flat, side);
        for ends in [(maze.start, maze.exit), (a, b), (c, d)] {
            (maze.start, maze.exit) = ends;
            let base = flat.solve(maze.start, maze.exit, repeats);
            let steps = base.steps.ok_or("the flat BFS found no path")?;
            let mut runs = Vec::new();
            if slow_peers {
                runs.extend(crates::pathfinding(&maze, repeats));
            }
            for peer in &python_peers {
                runs.push(python::solve(peer, &maze, repeats)?);
            }
            let auto = [1, 2].map(|threads| maze.solve(Algorithm::Auto, threads, repeats));
            runs.extend(auto.map(|(run, _)| run));
            runs.extend([1, 2].map(|threads| maze.solve(Algorithm::ParBfs, threads, repeats).0));

            let ends = format!("{} to {}", maze.start, maze.exit);
            let times = runs.iter().zip(&columns[4..]);
            row([family.to_string(), ends, steps.to_string(), figure(base.ms)]
                .into_iter()
                .chain(times.map(|(run, name)| with_gain(run.agreeing(base, name), base.ms)))
                .chain([auto[1].1.to_string()]));
        }
    }
    heading(
        &format!("Whole floods at {side}²: ms (gain over the flat BFS)"),
        &["family", "cells", "flat BFS", "reach, 1 thread", "reach, 2"],
    );
    floods.into_iter().for_each(row);
    Ok(())
}

/// Seeded cells from the region that `flat` has just flooded.
fn random_cells(flat: &Flat, side: u64) -> [Point; 4] {
    let mut random = SplitMix64::seed_from_u64(1);
    let mut any = || Point::new(random.next_u64() % side, random.next_u64() % side);
    [(); 4].map(|()| std::iter::repeat_with(&mut any).find(|&cell| flat.reached(cell)).unwrap())
}
