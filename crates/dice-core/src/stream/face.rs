use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x32};

/// An integer type that rolls can be written as.
pub(crate) trait Face: Copy + Default + Ord {
    /// Drops the bits that do not fit.
    fn narrow(face: i32) -> Self;

    /// Writes the faces that lie `heights` above `lowest`, which must fit the type.
    fn store<S: Simd>(heights: u16x32<S>, lowest: i32, faces: &mut [Self; 32]);
}

impl Face for i32 {
    #[inline(always)]
    fn narrow(face: i32) -> Self {
        face
    }

    #[inline(always)]
    fn store<S: Simd>(heights: u16x32<S>, lowest: i32, faces: &mut [Self; 32]) {
        let (first, second) = heights.widen();
        (first.bitcast::<i32x16<S>>() + lowest).store_slice(&mut faces[..16]);
        (second.bitcast::<i32x16<S>>() + lowest).store_slice(&mut faces[16..]);
    }
}

impl Face for u8 {
    #[inline(always)]
    fn narrow(face: i32) -> Self {
        face as u8
    }

    #[inline(always)]
    fn store<S: Simd>(heights: u16x32<S>, lowest: i32, faces: &mut [Self; 32]) {
        let (first, second) = heights.split();
        (first.relaxed_narrow(second) + lowest as u8).store_slice(faces);
    }
}
