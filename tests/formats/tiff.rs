//! Cost maps in TIFF.

use std::io::Cursor;

use tiff::encoder::colortype::{Gray8, Gray16, Gray32Float, GrayI16, RGB8};
use tiff::encoder::{Compression, DeflateLevel, Predictor, TiffEncoder};
use tiff::tags::Tag;

use crate::assert_refused;
use crate::costs::{WALL, read, rows};

type Encoder<'a> = TiffEncoder<&'a mut Cursor<Vec<u8>>>;

fn encoded(write: impl FnOnce(Encoder)) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    write(TiffEncoder::new(&mut file).unwrap());
    file.into_inner()
}

#[test]
fn strips_are_read_under_each_compression() {
    let values: Vec<u16> = (1..=35).map(|value| 1000 * value).collect();
    let expected: Vec<f64> = values.iter().map(|&value| value.into()).collect();
    for (compression, predictor) in [
        (Compression::Uncompressed, Predictor::None),
        (Compression::Packbits, Predictor::None),
        (Compression::Lzw, Predictor::Horizontal),
        (Compression::Deflate(DeflateLevel::Fast), Predictor::Horizontal),
    ] {
        let file = encoded(|encoder| {
            let mut encoder = encoder.with_compression(compression).with_predictor(predictor);
            let mut image = encoder.new_image::<Gray16>(5, 7).unwrap();
            image.rows_per_strip(3).unwrap();
            image.write_data(&values).unwrap();
        });
        assert_eq!(rows(read(file)), Vec::from_iter(expected.chunks(5)));
    }
}

#[test]
fn the_no_data_value_is_a_wall_and_the_pixel_scale_is_the_cell_size() {
    for (text, value) in
        [("-9999", -9999.0), ("0.1", 0.1), ("-3.40282e+38", f32::MIN), ("nan", f32::NAN)]
    {
        let maze = read(encoded(|mut encoder| {
            let mut image = encoder.new_image::<Gray32Float>(2, 1).unwrap();
            image.encoder().write_tag(Tag::GdalNodata, text).unwrap();
            image.encoder().write_tag(Tag::ModelPixelScaleTag, &[30.0, 20.0, 0.0][..]).unwrap();
            image.write_data(&[value, 2.5]).unwrap();
        }));
        assert_eq!(maze.as_ref().unwrap().cell_size(), Some([30.0, 20.0]));
        assert_eq!(rows(maze), [[WALL, 2.5]], "{text}");
    }
}

#[test]
fn tiles_are_joined_and_one_that_is_left_out_has_no_data() {
    // A big-endian image of 20x18 bytes, in four tiles of 16x16. The second is left out.
    let cost = |x: u32, y: u32| 1 + (x + 7 * y) % 200;
    let tile =
        |left: u32, top: u32| (0..256).map(move |at| cost(left + at % 16, top + at / 16) as u8);
    let mut file = b"MM\0*\0\0\x03\x28".to_vec();
    let (offsets, lengths) = ([40, 0, 296, 552], [256, 0, 256, 256]);
    file.extend(offsets.into_iter().chain(lengths).flat_map(u32::to_be_bytes));
    file.extend(tile(0, 0).chain(tile(0, 16)).chain(tile(16, 16)));
    let (text, long) = (2_u16, 4_u16);
    let tags = [
        (256_u16, long, 1_u32, 20),
        (257, long, 1, 18),
        (258, long, 1, 8),
        (262, long, 1, 1),
        (322, long, 1, 16),
        (323, long, 1, 16),
        (324, long, 4, 8),
        (325, long, 4, 24),
        (42113, text, 4, u32::from_be_bytes(*b"255\0")),
    ];
    file.extend((tags.len() as u16).to_be_bytes());
    for (tag, kind, count, value) in tags {
        file.extend([tag, kind].map(u16::to_be_bytes).as_flattened());
        file.extend([count, value].map(u32::to_be_bytes).as_flattened());
    }
    file.extend([0; 4]);
    let value = |x, y| if x >= 16 && y < 16 { WALL } else { cost(x, y).into() };
    let expected = (0..18).map(|y| Vec::from_iter((0..20).map(|x| value(x, y))));
    assert_eq!(rows(read(file)), Vec::from_iter(expected));
}

#[test]
fn a_tiled_image_of_floats_from_another_library_is_read() {
    // By tifffile: 20x18 floats, in tiles of 16x16, with Deflate and the predictor for floats.
    let expected =
        (0..18).map(|y| Vec::from_iter((0..20).map(|x| f64::from(1 + x + 20 * y) / 4.0)));
    assert_eq!(rows(read(include_bytes!("rasters/tiled-f4.tif"))), Vec::from_iter(expected));
}

#[test]
fn a_tile_at_the_right_edge_is_read_under_lzw() {
    // By tifffile: 6x16 integers of 16 bits, in one tile of 32x16.
    let expected = (0..16).map(|y| Vec::from_iter((0..6).map(|x| f64::from(1 + (x + 6 * y) % 2))));
    assert_eq!(rows(read(include_bytes!("rasters/padded-lzw.tif"))), Vec::from_iter(expected));
}

#[test]
fn what_is_not_one_band_of_costs_is_refused() {
    let pages = |second: u32| {
        encoded(|mut encoder| {
            encoder.write_image::<Gray8>(2, 1, &[4, 5]).unwrap();
            encoder.write_image::<Gray8>(second, 1, &[6; 2][..second as usize]).unwrap();
        })
    };
    assert_eq!(rows(read(pages(1))), [[4.0, 5.0]]);
    assert_refused(read(pages(2)), "a second page");
    assert_refused(read(&pages(1)[..30]), "cut short");
    assert_refused(
        read(encoded(|mut it| it.write_image::<RGB8>(1, 1, &[1; 3]).unwrap())),
        "a colour image",
    );
    assert_refused(
        read(encoded(|mut it| it.write_image::<GrayI16>(1, 1, &[-7]).unwrap())),
        "costs -7",
    );
}
