package io.github.jcudacompat.cli.internal.check;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The facts in some inputs. Only a class that mentions JCuda, or is handed one of its statuses, is parsed. */
final class Survey {
    private static final Pattern UPSTREAM_NATIVE = Pattern.compile(
            "(.*/)?(lib)?(JCudaRuntime|JCudaDriver|JCublas2?|JNvrtc|JNvPTXCompiler)(-[^/]*)?\\.(so|dll|dylib|jnilib)");

    /** What a jar or a folder has of JCuda itself. */
    static final class Holder {
        final Set<String> copiedClasses = new TreeSet<>();
        final Set<String> natives = new TreeSet<>();
        boolean hasOurClasses;
    }

    /** The classes that make each reference, once for each place. */
    final Map<Reference, List<String>> users = new HashMap<>();

    final Map<String, Holder> holders = new TreeMap<>();
    /** The classes under {@code jcuda} that the inputs have and we do not, with the holder of each. */
    final Map<String, String> otherJcudaClasses = new HashMap<>();

    final StatusFlow statuses = new StatusFlow();
    int classCount;

    private Survey() {}

    static Survey of(List<Path> paths) {
        Survey survey = new Survey();
        Inputs.walk(paths, survey.new Everything());
        // Constants are inlined, so a class that checks a status for others need not mention JCuda.
        Set<String> helpers = survey.statuses.classesHandedAStatus();
        if (!helpers.isEmpty()) {
            Inputs.walk(paths, survey.new Helpers(helpers));
        }
        return survey;
    }

    private Holder holder(String name) {
        return holders.computeIfAbsent(name, absent -> new Holder());
    }

    private static void parse(String holder, String name, byte[] bytes, ClassAction action) {
        try {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
            action.accept(type);
        } catch (RuntimeException | AnalyzerException e) {
            String place = name.startsWith(holder) ? name : holder + "!/" + name;
            throw new UnreadableInput(place, "it is damaged, or for a newer Java than this tool knows (" + e + ")");
        }
    }

    @FunctionalInterface
    private interface ClassAction {
        void accept(ClassNode type) throws AnalyzerException;
    }

    private final class Everything implements Inputs.Visitor {
        @Override
        public boolean file(String holder, String name) {
            if (!name.endsWith(".class") && UPSTREAM_NATIVE.matcher(name).matches()) {
                holder(holder).natives.add(name);
            }
            return true;
        }

        @Override
        public void classFile(String holder, String name, byte[] bytes) {
            classCount++;
            if (new String(bytes, StandardCharsets.ISO_8859_1).contains("jcuda/")) {
                parse(holder, name, bytes, type -> add(holder, type));
            }
        }

        private void add(String holder, ClassNode type) throws AnalyzerException {
            if (type.name.startsWith("jcuda/compat/")) {
                holder(holder).hasOurClasses = true;
            } else if (Surface.replaces(type.name)) {
                holder(holder).copiedClasses.add(type.name);
            } else {
                if (type.name.startsWith("jcuda/")) {
                    otherJcudaClasses.put(type.name, holder);
                }
                String user = type.name.replace('/', '.');
                // A bundled sibling is needed only if the application calls it, and has statuses of its own.
                boolean sibling = Surface.isOfASibling(type.name);
                Uses.in(type)
                        .filter(use -> !sibling || Surface.replaces(use.owner()))
                        .forEach(use -> users.computeIfAbsent(use, absent -> new ArrayList<>())
                                .add(user));
                if (!sibling) {
                    statuses.add(type);
                }
            }
        }
    }

    private final class Helpers implements Inputs.Visitor {
        private final Set<String> wanted;

        Helpers(Set<String> wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean file(String holder, String name) {
            return wanted.stream().anyMatch(type -> name.endsWith(type + ".class"));
        }

        @Override
        public void classFile(String holder, String name, byte[] bytes) {
            parse(holder, name, bytes, statuses::add);
        }
    }
}
