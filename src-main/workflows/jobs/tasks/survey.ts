export const survey = {
  sortPictures: async () => (await import('../../thermal-survey/sort.ts')).sortPictures,
  storePictures: async () => (await import('../../thermal-survey/store.ts')).storePictures,
  surveyReport: async () => (await import('../../thermal-survey/report.ts')).createSurveyReport,
}
