//! Settling a maze's ends: the caller's, else the file's markers, else what the walls suggest.

use super::cells::Cells;
use super::outer_wall::OuterWall;
use super::{
    Decoded, EndSource, Ends, Marked, Maze, ReadError, ReadErrorKind, ReadOptions, painted,
};
use crate::Point;

/// An end that the caller or the file states, if either does.
type Stated = Option<Result<Ends, ReadError>>;

pub(super) fn settle<G: Cells>(
    decoded: Decoded<G>,
    options: &ReadOptions,
) -> Result<Maze<G>, ReadError> {
    let Decoded { mut grid, format, walls, starts, exits, painted, image_file } = decoded;
    let starts = stated(&grid, "start", &options.starts, starts)?;
    let exits = stated(&grid, "exit", &options.exits, exits)?;
    let unknown = |roles: &str, flags: &str, why: &str| {
        ReadError::new(ReadErrorKind::Ends, format!("cannot tell the {roles}: {why}; give {flags}"))
    };
    let no_start = |why: String| unknown("start", "--start X,Y", &why);
    let no_exit = |why: String| unknown("exit", "--exit X,Y", &why);
    let no_ends = |why: &str| unknown("start and the exit", "--start X,Y and --exit X,Y", why);

    let mut margin_blocked = false;
    let mut infer = |known: Option<&Ends>| {
        let (pair, wall) = infer(&grid, known)?;
        margin_blocked =
            !options.keep_margin && wall.is_some_and(|wall| wall.block_margin(&mut grid));
        Ok::<_, String>(pair)
    };
    let (starts, exits) = match (starts, exits) {
        (Some(Ok(starts)), Some(Ok(exits))) if painted && !options.keep_margin => {
            match painted::at_gaps(&grid, [&starts, &exits]) {
                Ok(Some((wall, [starts, exits]))) => {
                    margin_blocked = wall.block_margin(&mut grid);
                    (Ok(starts), Ok(exits))
                }
                Ok(None) => (Ok(starts), Ok(exits)),
                Err(why) => (Err(no_ends(&why)), Err(no_ends(&why))),
            }
        }
        (Some(starts), Some(exits)) => (starts, exits),
        (Some(starts), None) if options.without_exits => {
            (starts, Err(no_exit("none was looked for".into())))
        }
        (Some(Err(error)), None) | (None, Some(Err(error))) => (Err(error.clone()), Err(error)),
        (Some(Ok(starts)), None) => {
            let exits = infer(Some(&starts)).map(|[start, exit]| partner(&starts, exit, start));
            (Ok(starts), exits.map_err(no_exit))
        }
        (None, Some(Ok(exits))) => {
            let starts = infer(Some(&exits)).map(|[start, exit]| partner(&exits, start, exit));
            (starts.map_err(no_start), Ok(exits))
        }
        (None, None) => match infer(None) {
            Ok([starts, exits]) => (Ok(starts), Ok(exits)),
            Err(why) if options.without_exits => (Err(no_start(why.clone())), Err(no_exit(why))),
            Err(why) => (Err(no_ends(&why)), Err(no_ends(&why))),
        },
    };
    Ok(Maze { grid, format, walls, starts, exits, margin_blocked, image_file })
}

fn stated(
    grid: &impl Cells,
    role: &'static str,
    given: &[Point],
    marked: Marked,
) -> Result<Stated, ReadError> {
    given.iter().try_for_each(|&cell| cell.require(role, (grid.width(), grid.height())))?;
    Ok(match marked {
        _ if !given.is_empty() => Some(Ok(Ends { cells: given.into(), source: EndSource::Given })),
        Ok(cells) if cells.is_empty() => None,
        marked => Some(marked.map(|cells| Ends { cells, source: EndSource::Marker })),
    })
}

/// The start and the exit that the walls suggest, and the outer wall if they are its gaps; or
/// why they suggest none that suits the end which is `known`.
fn infer(
    grid: &impl Cells,
    known: Option<&Ends>,
) -> Result<([Ends; 2], Option<OuterWall>), String> {
    let wall = OuterWall::find(grid);
    let pair = match &wall {
        Some(wall) => wall.two_gaps()?.map(|cells| Ends { cells, source: EndSource::Gap }),
        None => [Point::new(0, 0), Point::new(grid.width() - 1, grid.height() - 1)]
            .map(|corner| Ends { cells: vec![corner], source: EndSource::Corner }),
    };
    if let Some(known) = known {
        // A lone marker elsewhere shows that the file's ends are not where the walls suggest.
        if known.source == EndSource::Marker && !pair.iter().any(|end| overlap(known, end)) {
            return Err("the file marks only one of the ends".into());
        }
        let in_margin = |&&cell: &&Point| wall.as_ref().is_some_and(|wall| !wall.encloses(cell));
        if let Some(cell) = known.cells.iter().find(in_margin) {
            return Err(format!("{cell} lies outside the outer wall"));
        }
    }
    Ok((pair, wall))
}

/// The end to go with `known`: the `usual` one, unless `known` has taken that and left the `other`.
fn partner(known: &Ends, usual: Ends, other: Ends) -> Ends {
    if overlap(known, &usual) && !overlap(known, &other) { other } else { usual }
}

/// Whether the ends share a cell. The cells of an inferred end are sorted.
fn overlap(known: &Ends, inferred: &Ends) -> bool {
    known.cells.iter().any(|cell| inferred.cells.binary_search(cell).is_ok())
}
