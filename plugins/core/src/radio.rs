//! A robot's end of its team's radio.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

/// Broadcasts to a robot's team-mates. Packets leave on the next tick, and arrive on camera frames.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Radio {
    /// Packets to send. Each may be lost, and those that the team's bandwidth has no room for are dropped.
    pub outbox: Vec<Vec<u8>>,
    /// The packets that arrived for the latest frame.
    pub inbox: Vec<Packet>,
}

impl Radio {
    /// The whole of a call for a pass. Built-in packets begin with a byte from 0xB0 to 0xBF.
    const CALL: [u8; 1] = [0xB2];

    /// Asks team-mates for the ball. It may be lost like any packet, so repeat it.
    pub fn call_for_pass(&mut self) {
        self.outbox.push(Self::CALL.into());
    }

    /// The number of a team-mate whose call for a pass has just arrived.
    pub fn caller(&self) -> Option<u8> {
        self.inbox.iter().find(|packet| *packet.bytes == Self::CALL).map(|packet| packet.from)
    }
}

/// A packet that has arrived.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Packet {
    /// The number of the team-mate that sent it.
    pub from: u8,
    /// What it sent.
    #[reflect(ignore)]
    pub bytes: Arc<[u8]>,
}
