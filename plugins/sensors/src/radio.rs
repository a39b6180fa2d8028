//! Carries packets within each team: one at a time, late, and not always.

use std::collections::VecDeque;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use rand::RngExt;
use robosoccer_core::{
    Clock, Conditions, Match, Members, Packet, Radio, RadioSettings, Random, RobotId, SetUp, Stage, Team, Teams, Tick,
    random_stream,
};
use robosoccer_model::RadioSpec;

/// A packet that would wait longer than this for its turn on the air is dropped, in seconds.
const LONGEST_WAIT: f64 = 0.5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, fit.in_set(Stage::Listen)).add_systems(Tick, carry.in_set(Stage::Listen));
}

/// Both teams' radio channels, on the match's entity.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Debug)]
pub struct Airwaves(Teams<Channel>);

/// What has gone over a team's channel since the match began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Packets that went on the air.
    pub packets: u64,
    /// Their bytes, with the headers.
    pub bytes: u64,
    /// Packets that were too long, or that the bandwidth had no room for.
    pub dropped: u64,
}

#[derive(Clone, Debug, Default)]
struct Channel {
    /// When the last packet will be off the air.
    busy_until: f64,
    /// Each with the time at which it comes off the air.
    on_the_way: VecDeque<(f64, Packet)>,
    traffic: Traffic,
}

#[derive(Component, Clone)]
struct Reception(Random);

impl Airwaves {
    /// What a team has sent.
    pub fn traffic(&self, team: Team) -> Traffic {
        self.0[team].traffic
    }
}

impl Channel {
    fn send(&mut self, packet: Packet, now: f64, spec: RadioSpec, settings: RadioSettings) {
        let start = self.busy_until.max(now);
        if packet.bytes.len() > spec.packet as usize || start > now + LONGEST_WAIT {
            self.traffic.dropped += 1;
            return;
        }
        let bytes = packet.bytes.len() as u64 + u64::from(spec.header);
        let on_air = 8.0 * bytes as f64 / f64::from(settings.bandwidth.unwrap_or(spec.bandwidth));
        self.busy_until = start + on_air.max(spec.slot.into());
        self.on_the_way.push_back((self.busy_until, packet));
        self.traffic.packets += 1;
        self.traffic.bytes += bytes;
    }
}

fn fit(mut commands: Commands, matches: Query<(Entity, &Match, &Members)>, robots: Query<(Entity, &RobotId)>) {
    for (entity, setup, members) in &matches {
        commands.entity(entity).insert(Airwaves::default());
        for (robot, &id) in robots.iter_many(members.robots()).matched() {
            commands.entity(robot).insert(Reception(random_stream(setup.settings.seed, id, "radio")));
        }
    }
}

fn carry(
    mut matches: Query<(&mut Airwaves, &Match, &Clock, &Conditions, &Members)>,
    mut robots: Query<(&mut Radio, &mut Reception, &RobotId)>,
) {
    for (mut airwaves, setup, clock, conditions, members) in &mut matches {
        let now = clock.seconds();
        let is_frame = clock.every(setup.robot.camera.period);
        let mut each = robots.iter_many_mut(members.robots()).matched();
        while let Some((mut radio, _, id)) = each.fetch_next() {
            let settings = conditions.radio[id.team];
            for bytes in radio.outbox.drain(..).filter(|_| settings.on) {
                let packet = Packet { from: id.number, bytes: bytes.into() };
                airwaves.0[id.team].send(packet, now, setup.league.radio, settings);
            }
            if is_frame {
                radio.inbox.clear();
            }
        }
        for team in Team::BOTH.into_iter().filter(|_| is_frame) {
            let RadioSettings { delay, loss, .. } = conditions.radio[team];
            let queue = &mut airwaves.0[team].on_the_way;
            while let Some((_, packet)) = queue.pop_front_if(|(sent, _)| *sent + f64::from(delay) <= now) {
                let mut each = robots.iter_many_mut(members.robots()).matched();
                while let Some((mut radio, mut reception, id)) = each.fetch_next() {
                    if id.team == team && id.number != packet.from && reception.0.random::<f32>() >= loss {
                        radio.inbox.push(packet.clone());
                    }
                }
            }
        }
    }
}
