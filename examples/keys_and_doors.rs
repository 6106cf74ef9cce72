//! A maze in which key `a` opens door `A`, and so on. A state is a cell and the keys in hand, so a
//! shortest path may cross a cell several times.

use mazerace::space::{Query, Space};
use mazerace::{Error, Solver};

/// From `@` to `$`, within an outer wall.
struct Dungeon<'a>(&'a [&'a str]);

const DUNGEON: Dungeon = Dungeon(&[
    "###########", //
    "#b.A.@...a#",
    "#####B#####",
    "#$....#####",
    "###########",
]);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Hero {
    x: usize,
    y: usize,
    /// A bit for each letter.
    keys: u32,
}

impl Dungeon<'_> {
    fn at(&self, x: usize, y: usize) -> u8 {
        self.0[y].as_bytes()[x]
    }
}

impl Space for Dungeon<'_> {
    type State = Hero;

    fn starts(&self) -> impl IntoIterator<Item = Hero> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(y, row)| Some(Hero { x: row.find('@')?, y, keys: 0 }))
    }

    fn successors(&self, &Hero { x, y, keys }: &Hero) -> impl IntoIterator<Item = Hero> {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter().filter_map(move |(x, y)| {
            let keys = match self.at(x, y) {
                b'#' => return None,
                door @ b'A'..=b'Z' if keys & 1 << (door - b'A') == 0 => return None,
                key @ b'a'..=b'z' => keys | 1 << (key - b'a'),
                _ => keys,
            };
            Some(Hero { x, y, keys })
        })
    }

    fn is_goal(&self, hero: &Hero) -> bool {
        self.at(hero.x, hero.y) == b'$'
    }
}

/// What the hero steps on along a shortest path.
fn walk(dungeon: &Dungeon) -> Result<Option<String>, Error> {
    let path = Solver::new().solve_space(dungeon, &Query::shortest())?.into_path();
    Ok(path.map(|path| path.iter().map(|hero| char::from(dungeon.at(hero.x, hero.y))).collect()))
}

fn main() -> Result<(), Error> {
    println!("{}", walk(&DUNGEON)?.as_deref().unwrap_or("There is no way out."));
    Ok(())
}

#[test]
fn each_key_is_fetched_before_its_door() {
    assert_eq!(walk(&DUNGEON).unwrap().unwrap(), "@...a...@.A.b.A.@B....$");
}

#[test]
fn a_key_behind_its_own_door_is_no_use() {
    assert_eq!(walk(&Dungeon(&["#######", "#@.Aa$#", "#######"])), Ok(None));
}
