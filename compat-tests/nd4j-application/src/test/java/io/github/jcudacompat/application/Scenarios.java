package io.github.jcudacompat.application;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Prints a line for each scenario: "right" with a checksum of the bits, "wrong" or "threw". An argument picks scenarios
 * by a regular expression. {@code -Dfake.version=true} takes the step that nd4j needs without our back end, and
 * {@code -Dload.first} names a class to load before nd4j.
 */
public final class Scenarios {
    private Scenarios() {}

    public static void main(String[] args) throws ClassNotFoundException {
        Class.forName(System.getProperty("load.first", "java.lang.Object"), false, Scenarios.class.getClassLoader());
        if (Boolean.getBoolean("fake.version")) {
            System.setProperty("java.version", "1.8.0");
        }
        String version = System.getProperty("java.version");
        for (DataBuffer.Type type : new DataBuffer.Type[] {DataBuffer.Type.FLOAT, DataBuffer.Type.DOUBLE}) {
            Nd4j.dtype = type;
            Nd4j.factory().setDType(type);
            Map<String, Callable<Outcome>> scenarios = new LinkedHashMap<>();
            Products.addTo(scenarios);
            Vectors.addTo(scenarios);
            Spectra.addTo(scenarios);
            scenarios.put("network", Network::learn);
            scenarios.forEach((name, scenario) -> {
                if (args.length == 0 || name.matches(args[0])) {
                    System.out.println("= " + type + " " + name + ": " + judge(scenario, type));
                }
            });
        }
        // nd4j's pool has threads that are no daemons.
        System.exit(version.equals(System.getProperty("java.version")) ? 0 : 1);
    }

    private static String judge(Callable<Outcome> scenario, DataBuffer.Type type) {
        try {
            Outcome outcome = scenario.call();
            return outcome.isWithin(type == DataBuffer.Type.FLOAT ? 1e-4 : 1e-11)
                    ? "right " + Integer.toHexString(Arrays.hashCode(outcome.actual()))
                    : "wrong";
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
            return "threw " + e.getClass().getSimpleName();
        }
    }
}
