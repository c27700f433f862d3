/// What each pack has spent of late, for a game to show. No rule reads it, so it is not saved.
#[derive(Clone, Default)]
pub(super) struct Recent {
    /// By pack: this second's, and the last one's.
    packs: Vec<[Use; 2]>,
    /// The frames and turns that each of the two has had.
    frames: [u64; 2],
}

#[derive(Clone, Copy, Default)]
struct Use {
    fuel: u64,
    ran_out: bool,
}

const SECOND: u64 = 60;

impl Recent {
    pub fn new(packs: usize) -> Self {
        Self { packs: vec![Default::default(); packs], frames: [0; 2] }
    }

    #[inline]
    pub fn add(&mut self, pack: usize, fuel: u64) {
        self.packs[pack][0].fuel += fuel;
    }

    pub fn blame(&mut self, pack: usize) {
        self.packs[pack][0].ran_out = true;
    }

    pub fn advance(&mut self, frames: u64) {
        self.frames[0] += frames;
        if self.frames[0] >= SECOND {
            self.frames = [0, self.frames[0]];
            self.packs.iter_mut().for_each(|seconds| *seconds = [Use::default(), seconds[0]]);
        }
    }

    /// A pack's mean fuel for a frame, and whether it ran out.
    pub fn of(&self, pack: usize) -> (u64, bool) {
        let [this, last] = self.packs[pack];
        (
            (this.fuel + last.fuel).div_ceil((self.frames[0] + self.frames[1]).max(1)),
            this.ran_out || last.ran_out,
        )
    }
}
