package io.github.jcudacompat.kit.conformance;

import io.github.jcudacompat.kit.Project;
import java.util.List;
import jcuda.LogLevel;

/** Sets what each of JCuda's classes has its own setting for. */
public final class EntryClasses {
    /** JCuda's own needs a large native library, which runs on a GPU host go without. */
    private static final String PTX_COMPILER = "jcuda.nvptxcompiler.JNvPTXCompiler";

    private EntryClasses() {}

    public static List<Class<?>> all() {
        return Project.entryClasses().stream().<Class<?>>map(EntryClasses::load).toList();
    }

    /** Leaves out the PTX compiler. */
    public static void setExceptionsEnabled(boolean enabled) {
        for (String entry : Project.classesWithSettings()) {
            if (!entry.equals(PTX_COMPILER)) {
                set(load(entry), "setExceptionsEnabled", boolean.class, enabled);
            }
        }
    }

    public static void setLogLevel(LogLevel level) {
        Project.classesWithSettings().forEach(entry -> set(load(entry), "setLogLevel", LogLevel.class, level));
    }

    private static void set(Class<?> entry, String setter, Class<?> type, Object value) {
        try {
            entry.getMethod(setter, type).invoke(null, value);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, EntryClasses.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
