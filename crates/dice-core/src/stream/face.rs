use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x64, u16x32};

/// An integer type that rolls can be written as.
pub(crate) trait Face: Copy + Default + Ord {
    /// Drops the bits that do not fit.
    fn narrow(face: i32) -> Self;

    /// Writes the faces that lie `heights` above `lowest`, which must fit the type.
    fn store<S: Simd>(heights: [u16x32<S>; 2], lowest: i32, faces: &mut [Self; 64]);

    /// The same for heights that are bytes.
    #[inline(always)]
    fn store_bytes<S: Simd>(heights: u8x64<S>, lowest: i32, faces: &mut [Self; 64]) {
        Self::store(heights.widen().into(), lowest, faces);
    }
}

impl Face for i32 {
    #[inline(always)]
    fn narrow(face: i32) -> Self {
        face
    }

    #[inline(always)]
    fn store<S: Simd>(heights: [u16x32<S>; 2], lowest: i32, faces: &mut [Self; 64]) {
        for (heights, faces) in heights.into_iter().zip(faces.as_chunks_mut::<32>().0) {
            let (first, second) = heights.widen();
            (first.bitcast::<i32x16<S>>() + lowest).store_slice(&mut faces[..16]);
            (second.bitcast::<i32x16<S>>() + lowest).store_slice(&mut faces[16..]);
        }
    }
}

impl Face for u8 {
    #[inline(always)]
    fn narrow(face: i32) -> Self {
        face as u8
    }

    #[inline(always)]
    fn store<S: Simd>([first, second]: [u16x32<S>; 2], lowest: i32, faces: &mut [Self; 64]) {
        Self::store_bytes(first.relaxed_narrow(second), lowest, faces);
    }

    #[inline(always)]
    fn store_bytes<S: Simd>(heights: u8x64<S>, lowest: i32, faces: &mut [Self; 64]) {
        (heights + lowest as u8).store_slice(faces);
    }
}
