#!/bin/sh
# Downloads the Universal Dependencies files that the docs use, and checks them.
#
#   corpora/download-ud.sh [FOLDER]      (default: corpora/ud)
#
# UD_BASE_URL names a mirror laid out as REPOSITORY/COMMIT/FILE; file:// works.
set -eu

folder=${1:-$(dirname "$0")/ud}
base=${UD_BASE_URL:-https://raw.githubusercontent.com/UniversalDependencies}

checksum() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

mkdir -p "$folder"
draft=$folder/.download.$$
trap 'rm -f "$draft"' EXIT

while read -r repository commit file expected; do
    if [ -e "$folder/$file" ]; then
        if [ "$(checksum <"$folder/$file")" != "$expected" ]; then
            echo "$folder/$file: differs from the pinned file; move it away and run this again" >&2
            exit 1
        fi
    else
        curl --fail --silent --show-error --location --output "$draft" "$base/$repository/$commit/$file"
        if [ "$(checksum <"$draft")" != "$expected" ]; then
            echo "$file: the download has the wrong checksum, and was not kept" >&2
            exit 1
        fi
        mv "$draft" "$folder/$file"
    fi
    echo "$folder/$file"
done <<'PINNED'
UD_English-EWT 15d613d8447b3478787d4c278730a1e48a945efb en_ewt-ud-dev.conllu 531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6
UD_English-EWT 15d613d8447b3478787d4c278730a1e48a945efb en_ewt-ud-test.conllu e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd
UD_Spanish-GSD 57c045644664e5c1e169263cc4e3b95e40c078ba es_gsd-ud-test.conllu 37612cb7cc13eab62e6f95b06504a31f252ecc56acb52a06d142bf872318b872
UD_French-Sequoia f5b049600c89d2cf15ebbec860f75d703884d32b fr_sequoia-ud-dev.conllu a5138dc5e8886484c2f8919e97113f56b9e4329e5cf2a999c021d6ee45e8b45d
UD_French-Sequoia f5b049600c89d2cf15ebbec860f75d703884d32b fr_sequoia-ud-test.conllu a650e7a223fe191009ded17cedae740659449be20354bd68205c376de4ddef2d
UD_Wolof-WTB 575a3ab64619a91de9950f01afb7c9f2d8cd28c4 wo_wtb-ud-dev.conllu fb4c74f866805d3ba5c42616e5643c1021e23fa44b35971526355122107b8c06
UD_Wolof-WTB 575a3ab64619a91de9950f01afb7c9f2d8cd28c4 wo_wtb-ud-test.conllu 4e9dd202909447c914cbb38ced7d890482d0ac2794b8789f61440c6818f3bdb7
PINNED
