package io.github.jcudacompat.safety;

import io.github.jcudacompat.kit.sweep.SweepRules;
import io.github.jcudacompat.kit.sweep.SweepTestBase;

class SweepTest extends SweepTestBase {
    SweepTest() {
        super("core", SweepRules.class);
    }
}
