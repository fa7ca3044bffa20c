package report

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// score writes a number to two decimals, or three where two would round it to 0 or 1, or nothing for NaN.
func score(x float64) string {
	if x != 0 && math.Abs(x) < 0.01 || x > 0.99 && x < 1 {
		return decimals(x, 3)
	}
	return decimals(x, 2)
}

func decimals(x float64, count int) string {
	if math.IsNaN(x) {
		return ""
	}
	text := strconv.FormatFloat(math.Abs(x), 'f', count, 64)
	if x < 0 && strings.Trim(text, "0.") != "" {
		return "−" + text
	}
	return text
}

func capitalised(ascii string) string { return strings.ToUpper(ascii[:1]) + ascii[1:] }

// brief cuts users' text to a length that a page can lay out.
func brief(text string) string { return cut(text, 120) }

func briefs(texts []string) []string {
	short := make([]string, len(texts))
	for i, text := range texts {
		short[i] = brief(text)
	}
	return short
}

func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit/2]) + "…" + string(runes[len(runes)-limit/2:])
	}
	return text
}

// bytesInPage returns the room that users' text takes in the page's data.
func bytesInPage(text string) int {
	encoded, _ := json.Marshal(brief(text)) // any string can be encoded
	return len(encoded)
}

// when returns a sentence if a condition holds.
func when(condition bool, sentence string) string {
	if condition {
		return sentence
	}
	return ""
}
