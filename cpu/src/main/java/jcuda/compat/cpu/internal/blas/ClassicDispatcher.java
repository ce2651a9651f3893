package jcuda.compat.cpu.internal.blas;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jcuda.compat.blas.internal.library.CublasLibrary;
import jcuda.compat.cpu.internal.dispatch.Body;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.internal.link.Frame;

/**
 * Dispatches cuBLAS's first API to the bodies of the second. Its routines have no handle, take letters for constants
 * and scalars by value, return their result, and leave their status for {@code cublasGetError}.
 */
public final class ClassicDispatcher extends BlasDispatcher {
    /** The first parameter of a routine that returns a complex number. */
    private static final String RETURNED = "returned";

    @Override
    Object runRoutine(Method function, Body body, List<Object> arguments) {
        try (Frame frame = Frame.open()) {
            Parameter[] parameters = function.getParameters();
            List<Object> converted = new ArrayList<>();
            for (int i = 0; i < parameters.length; i++) {
                converted.add(convert(frame, parameters[i].getName(), arguments.get(i)));
            }
            long result = frame.slot();
            if (function.getReturnType() != void.class) {
                converted.add(result);
            } else if (parameters[0].getName().equals(RETURNED)) {
                Collections.rotate(converted, -1);
            } else if (body.function().endsWith("trmm")) {
                // It works in place: B and its leading dimension are also C's.
                converted.addAll(List.copyOf(converted.subList(parameters.length - 2, parameters.length)));
            }
            compute(function, body, Classic.handle(), converted);
            Classic.record(CUBLAS_STATUS_SUCCESS);
            return read(function.getReturnType(), result);
        }
    }

    @Override
    protected Object fail(Method function, StatusException failure) {
        if (!Objects.requireNonNull(BODIES.get(function.getName())).takes(Routine.class)) {
            return failure.statusIn(CublasLibrary.INSTANCE);
        }
        Classic.record(failure.statusIn(CublasLibrary.INSTANCE));
        try (Frame frame = Frame.open()) {
            return read(function.getReturnType(), frame.slot());
        }
    }

    @Override
    protected boolean reportsLastCall(Method function) {
        return function.getName().equals("cublasGetError");
    }

    private static Object convert(Frame frame, String parameter, Object argument) {
        if (argument instanceof Float real) {
            return frame.slot(Float.floatToRawIntBits(real));
        } else if (argument instanceof Double real) {
            return frame.slot(Double.doubleToRawLongBits(real));
        }
        return switch (parameter) {
            case "trans", "transa", "transb" -> constant(parameter, FortranOptions.OPERATIONS, argument);
            case "uplo" -> constant(parameter, FortranOptions.TRIANGLES, argument);
            case "side" -> constant(parameter, FortranOptions.SIDES, argument);
            case "diag" -> constant(parameter, FortranOptions.DIAGONALS, argument);
            default -> argument;
        };
    }

    private static int constant(String parameter, String letters, Object argument) {
        char letter = (char) (int) argument;
        int value = letters.indexOf(Character.toUpperCase(letter));
        StatusException.require(value >= 0, parameter + " is '" + letter + "', not one of the letters " + letters);
        return value;
    }

    private static Object read(Class<?> type, long result) {
        if (type == float.class) {
            return memory().getFloat(result);
        } else if (type == double.class) {
            return memory().getDouble(result);
        }
        return memory().getInt(result);
    }
}
