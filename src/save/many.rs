//! A list within a record, for which memory may be refused.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::Result;
use crate::memory::{TryGrow, try_collect, try_collect_all};

/// It is written as a `Vec` is. A refusal fails the save, or the load that asks for its items.
#[derive(PartialEq)]
pub(crate) struct Many<T>(Result<Vec<T>>);

impl<T> Many<T> {
    pub fn items(self) -> Result<Vec<T>> {
        self.0
    }

    pub fn load<U>(self, convert: impl FnMut(T) -> Result<U>) -> Result<Vec<U>> {
        try_collect_all(self.0?.into_iter().map(convert))
    }
}

impl<T> Default for Many<T> {
    fn default() -> Self {
        Self(Ok(Vec::new()))
    }
}

impl<T> FromIterator<T> for Many<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(try_collect(items))
    }
}

impl<T: Ord> Many<T> {
    pub fn sorted(mut self) -> Self {
        self.0.iter_mut().for_each(|items| items.sort_unstable());
        self
    }
}

impl<T: Serialize> Serialize for Many<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Collector(PhantomData))
    }
}

struct Collector<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Collector<T> {
    type Value = Many<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Many<T>, A::Error> {
        let mut list = Ok(Vec::new());
        while let Some(item) = items.next_element()? {
            list = list.and_then(|mut list| list.try_push(item).map(|()| list));
        }
        Ok(Many(list))
    }
}
