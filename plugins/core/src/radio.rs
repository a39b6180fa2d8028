//! A robot's end of its team's radio.

use std::sync::Arc;

use bevy_ecs::prelude::*;

/// Broadcasts to a robot's team-mates. Packets leave on the next tick, and arrive on camera frames.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Radio {
    /// Packets to send. Each may be lost, and those that the team's bandwidth has no room for are dropped.
    pub outbox: Vec<Vec<u8>>,
    /// The packets that arrived for the latest frame.
    pub inbox: Vec<Packet>,
}

/// A packet that has arrived.
#[derive(Clone, Debug, PartialEq)]
pub struct Packet {
    /// The number of the team-mate that sent it.
    pub from: u8,
    /// What it sent.
    pub bytes: Arc<[u8]>,
}
