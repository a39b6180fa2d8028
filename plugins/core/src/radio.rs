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

/// A packet of one byte, which the built-in team heeds. Built-in packets begin with a byte from 0xB0 to 0xBF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[repr(u8)]
pub enum Shout {
    /// Pass to me.
    Here = 0xB2,
    /// Leave the ball to me.
    Mine,
}

impl Radio {
    /// Sends a shout. It may be lost like any packet, so repeat it.
    pub fn shout(&mut self, shout: Shout) {
        self.outbox.push(vec![shout as u8]);
    }

    /// The number of a team-mate whose shout has just arrived.
    pub fn heard(&self, shout: Shout) -> Option<u8> {
        self.inbox.iter().find(|packet| *packet.bytes == [shout as u8]).map(|packet| packet.from)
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
