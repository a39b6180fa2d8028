//! Meshes, lights and cameras.
