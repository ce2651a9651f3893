package io.github.jcudacompat.programs;

import java.util.List;
import java.util.Set;

/** What the programs run on. */
enum Side {
    UPSTREAM,
    OURS,
    CPU_BACK_END(Feature.COMPRESSED_ARRAYS, Feature.BEYOND_UPSTREAM),
    /** The CPU back end behind a {@link SimulatedWorker}. */
    SIMULATION(Feature.COMPRESSED_ARRAYS, Feature.BEYOND_UPSTREAM);

    private static final double PERCENT_WITH_CHEAP_CONTEXTS = 8;

    private final List<Feature> lacking;

    Side(Feature... lacking) {
        this.lacking = List.of(lacking);
    }

    /** Upstream leaves such a program out. Running it without the feature would make it another program. */
    boolean runs(long seed) {
        return this != UPSTREAM || !drawFeatures(new Choices(seed)).contains(Feature.BEYOND_UPSTREAM);
    }

    Set<Feature> drawFeatures(Choices choose) {
        Set<Feature> features = Feature.draw(choose);
        boolean hasGpu = this == UPSTREAM || this == OURS;
        if (!hasGpu && choose.percent(PERCENT_WITH_CHEAP_CONTEXTS)) {
            features.add(Feature.CONTEXTS);
        }
        if (features.contains(Feature.CONTEXTS)) {
            features.addAll(Feature.WITH_CONTEXTS);
        }
        lacking.forEach(features::remove);
        return features;
    }
}
