package io.github.jcudacompat.cublas.safety;

import io.github.jcudacompat.kit.sweep.SweepTestBase;

class SweepTest extends SweepTestBase {
    SweepTest() {
        super("cublas", CublasSweepRules.class);
    }
}
