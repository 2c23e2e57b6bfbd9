package io.gale.cli.inspect;

import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NumErrorsChoice;

/** How much of a topology to ask Nimbus for. */
final class InfoOptions {
    private InfoOptions() {}

    static GetInfoOptions withErrors(NumErrorsChoice howMany) {
        GetInfoOptions options = new GetInfoOptions();
        options.set_num_err_choice(howMany);
        return options;
    }
}
