//! A connection to a signal that ends when it is dropped.

use godot::prelude::*;

pub struct Subscription {
    source: Gd<Object>,
    signal: &'static str,
    handler: Callable,
}

impl Subscription {
    /// Calls `handle` with the signal's first argument, when that is a `T`.
    pub fn new<T: Inherits<Object>>(
        source: Gd<impl Inherits<Object>>,
        signal: &'static str,
        handle: impl Fn(Gd<T>) + 'static,
    ) -> Self {
        Self::raw(source, signal, move |arguments| {
            if let Some(Ok(subject)) = arguments.first().map(|first| first.try_to()) {
                handle(subject);
            }
        })
    }

    pub fn raw(
        source: Gd<impl Inherits<Object>>,
        signal: &'static str,
        handle: impl Fn(&[&Variant]) + 'static,
    ) -> Self {
        let handler = Callable::from_fn(signal, handle);
        let mut source = source.upcast();
        source.connect(signal, &handler);
        Self {
            source,
            signal,
            handler,
        }
    }

    pub fn is_live(&self) -> bool {
        self.source.is_instance_valid()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if self.is_live() && self.source.is_connected(self.signal, &self.handler) {
            self.source.disconnect(self.signal, &self.handler);
        }
    }
}
