package jcuda.compat.cpu.internal.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.NativeCallbacks;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.link.Frame;

/** cuBLAS's log of calls, with one line for each. */
final class CallLog {
    private static volatile List<Consumer<String>> outputs = List.of();
    private static volatile long callback;

    private CallLog() {}

    static void record(Method function, List<Object> arguments) {
        outputs.forEach(output -> output.accept(function.getName() + arguments + System.lineSeparator()));
    }

    @Implements("cublasLoggerConfigure")
    static void configure(int on, int toStdOut, int toStdErr, long fileName) {
        List<Consumer<String>> chosen = new ArrayList<>(List.of(CallLog::callBack));
        if (toStdOut != 0) {
            chosen.add(System.out::print);
        }
        if (toStdErr != 0) {
            chosen.add(System.err::print);
        }
        if (on != 0 && fileName != 0) {
            String file = memory().getString(Host.checked("the file name", fileName, 1));
            append(file, "");
            chosen.add(line -> append(file, line));
        }
        outputs = on == 0 ? List.of() : List.copyOf(chosen);
    }

    @Implements("cublasSetLoggerCallback")
    static void setCallback(long function) {
        callback = function;
    }

    @Implements("cublasGetLoggerCallback")
    static void getCallback(long function) {
        Host.putLong(function, callback);
    }

    private static void append(String file, String text) {
        try {
            Files.writeString(Path.of(file), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException | InvalidPathException e) {
            throw Status.INVALID_VALUE.because("the log cannot be written: " + e);
        }
    }

    private static void callBack(String line) {
        long function = callback;
        if (function != 0) {
            try (Frame frame = Frame.open()) {
                NativeCallbacks.call(function, "void(long)", frame.copyOf(line.getBytes(StandardCharsets.US_ASCII)));
            }
        }
    }
}
