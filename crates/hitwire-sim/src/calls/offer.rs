use super::common::{finish, require};
use crate::fuel::earns;
use crate::queue::Application;
use crate::{Sim, effects, jobs, offers};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::number_text;
use hitwire_model::{
    Amount, Choice, ChoiceRefusal, ChoiceResult, Code, Error, Event, OfferRequest, OfferResult, Result,
};
use hitwire_state::{MAX_CHOICES, MAX_WAITING};

impl Sim {
    /// Draws effects from a pool for an entity to choose among.
    pub fn offer(&mut self, request: &OfferRequest) -> Result<OfferResult<'_>> {
        require_headroom()?;
        self.begin_call();
        let entity = require(self, &request.entity, "entity")?;
        let count = request.count.map_or(offers::USUAL_CHOICES, Amount::get);
        if count > MAX_CHOICES as f64 {
            return Err(Error::new(
                Code::LimitExceeded,
                "count",
                format!("is {}; keep it within 64", number_text(count)),
            ));
        }
        if offers::waiting(self, entity) >= MAX_WAITING {
            let predicate = "has 1,024 offers that it has not answered; `choose` for some first";
            return Err(Error::new(Code::LimitExceeded, "entity", predicate.into()));
        }
        self.state.fuel.earn(earns::USE);
        let was_open = self.entities()[entity].offer().is_some();
        offers::add(self, entity, request.pool.clone(), count as usize);
        finish(self);
        let opened = self.entities()[entity].offer().filter(|_| !was_open);
        Ok(OfferResult {
            output: &self.out,
            choices: opened.map(|offer| offer.choices.clone()).unwrap_or_default(),
        })
    }

    /// Answers an entity's open offer, or says why that is no answer to it.
    pub fn choose(&mut self, choice: &Choice) -> Result<ChoiceResult<'_>> {
        require_headroom()?;
        self.begin_call();
        let (entity, name) = (require(self, &choice.entity, "entity")?, choice.effect.0.as_ref());
        let is_offered = self.entities()[entity]
            .offer()
            .is_some_and(|offer| name.is_none_or(|name| offer.choices.contains(name)));
        let refused = if !is_offered {
            Some(ChoiceRefusal::Offer)
        } else {
            (name.is_some() && !self.entities().body(entity).is_alive()).then_some(ChoiceRefusal::Dead)
        };
        if refused.is_none() {
            self.state.fuel.earn(earns::USE);
            offers::close(self, entity);
            self.send(Event::Chosen { time_ms: self.time_ms(), entity, effect: name.cloned() });
            if let Some(effect) = name.and_then(|name| self.rules.library.get(name)).cloned() {
                effects::apply(self, entity, &effect, &Application::one());
            }
            // What it has gained counts in the next draw, unless that has opened one already.
            jobs::run(self);
            if self.entities()[entity].offer().is_none() {
                offers::open_next(self, entity);
            }
        }
        finish(self);
        Ok(ChoiceResult { output: &self.out, refused })
    }
}
