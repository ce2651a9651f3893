package io.github.jcudacompat.siblings.safety;

import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.kit.Backends;
import io.github.jcudacompat.kit.sweep.SweepTestBase;

class SweepTest extends SweepTestBase {
    SweepTest() {
        super("siblings", SiblingSweepRules.class);
    }

    @Override
    protected boolean isSwept(Library library) {
        return Backends.isGpu() || !library.name().matches("Cusolver(Sp|Rf|Mg)");
    }
}
