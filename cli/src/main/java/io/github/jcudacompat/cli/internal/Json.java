package io.github.jcudacompat.cli.internal;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;

/** The JSON form of the reports, which is that of their records. */
public final class Json {
    public static final Gson CODEC = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    private Json() {}
}
